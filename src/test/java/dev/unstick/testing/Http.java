package dev.unstick.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import javax.net.ssl.SSLContext;

/** Requests to servers on loopback. */
public record Http(HttpClient client) {

    public static final Http PLAIN = new Http(
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build());

    public static Http over(SSLContext tls) {
        return new Http(HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .sslContext(tls)
                .build());
    }

    public HttpResponse<String> get(String url) {
        return send("GET", url, new byte[0]);
    }

    public HttpResponse<String> post(String url, String body, String... headers) {
        return send("POST", url, body.getBytes(UTF_8), headers);
    }

    public HttpResponse<String> send(String method, String url, byte[] body, String... headers) {
        assertThat(URI.create(url).getHost()).isEqualTo("127.0.0.1");
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(url))
                .timeout(Duration.ofMinutes(2))
                .method(method, HttpRequest.BodyPublishers.ofByteArray(body));
        try {
            return client.send(
                    (headers.length == 0 ? request : request.headers(headers)).build(),
                    HttpResponse.BodyHandlers.ofString());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }
}
