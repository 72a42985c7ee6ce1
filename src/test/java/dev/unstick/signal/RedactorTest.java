package dev.unstick.signal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.unstick.model.ObjectRef;
import dev.unstick.model.PodView;
import io.fabric8.kubernetes.api.model.ContainerBuilder;
import io.fabric8.kubernetes.api.model.EnvVar;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RedactorTest {

    private static Redactor redactorFor(String name, String value) {
        PodView pod = PodView.sketch(ObjectRef.pod("shop-eu-1", "web-0", null));
        pod.spec()
                .getContainers()
                .add(new ContainerBuilder()
                        .withName("app")
                        .withImage("docker.io/postgres:16")
                        .withEnv(new EnvVar(name, value, null))
                        .build());
        return new Redactor(pod);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            postgres://app:s3cr3t@db:5432/x              | postgres://app:[redacted]@db:5432/x
            redis://:s3cr3t@cache:6379/0                 | redis://:[redacted]@cache:6379/0
            amqp://app:s3/cr3t@mq:5672/                  | amqp://app:[redacted]@mq:5672/
            mysql://app:p@s3cr3t@db/                     | mysql://app:[redacted]@db/
            postgres://me@corp:s3cr3t@db/x               | postgres://me@corp:[redacted]@db/x
            https://0123456789abcdef0123@git.example/x   | https://[redacted]@git.example/x
            app:s3cr3t@tcp(db:3306)/x                    | app:[redacted]@tcp(db:3306)/x
            image "bot:s3cr3t@reg.example/app"           | image "bot:[redacted]@reg.example/app"
            host=db password=letmein failed              | host=db password=[redacted] failed
            -o username=app,password=s3,cr3t,vers=3.0    | -o username=app,password=[redacted],vers=3.0
            Server=db;Pwd=s3cr3t;Database=x              | Server=db;Pwd=[redacted];Database=x
            Get "http://a/h?token=abc&full=1": EOF       | Get "http://a/h?token=[redacted]&full=1": EOF
            https://a/b?sv=1&sig=abc%2Fd                 | https://a/b?sv=1&sig=[redacted]
            sh: PGPASSWORD='two words' psql              | sh: PGPASSWORD=[redacted] psql
            {"apiKey":"abc","user":"app"}                | {"apiKey":[redacted],"user":"app"}
            password: letmein                            | password: [redacted]
            X-Api-Key: 0a1b2c3d                          | X-Api-Key: [redacted]
            Authorization: Bearer abcdef returned 401    | Authorization: Bearer [redacted] returned 401
            login with q7Zk2LmX9vRb4TnW8sYc failed       | login with [redacted] failed
            got wJalrXUtnFEMI/K7MDENG/bPxRfiCY1x9Qz8KEY  | got [redacted]
            got 9f86d081884c7d659a2feaa0c55ad015 back    | got [redacted] back
            got k3j9x0qp7lm2z8w4v6b1n5t7r9 back          | got [redacted] back
            sent sk-proj-abcdefghijklmnopqr twice        | sent [redacted] twice
            sent Basic YXBwOnB3 twice                    | sent Basic [redacted] twice
            jwt eyJhbGciOiJIUzI1NiJ9.e30.abc expired     | jwt [redacted] expired
            exec [mysqladmin ping -uroot -ps3cr3t]       | exec [mysqladmin ping -uroot -p[redacted]]
            redis-cli -h db -a s3cr3t ping               | redis-cli -h db -a [redacted] ping
            curl -u app:s3cr3t http://a                  | curl -u app:[redacted] http://a
            run --db-password s3cr3t -v                  | run --db-password [redacted] -v
            invalid variable "db_password=s3cr3t"        | invalid variable "db_password=[redacted]"
            value can't contain null(\\x00): "tls.crt=0\\x00 \\"a b": unknown | value can't contain null(\\x00): "tls.crt=[redacted]
        SOMEVAR=a81bX0q is not allowed               | SOMEVAR=[redacted] is not allowed
            {Name: "A", Value: "s3cr3t"}                 | {Name: "A", Value: "[redacted]"}
            """)
    void aCredentialIsMaskedAndTheRestKept(String text, String shown) {
        assertThat(Redactor.withoutPod().clean(text)).isEqualTo(shown);
        assertThat(Redactor.withoutPod().clean(shown)).isEqualTo(shown);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "failed to fetch anonymous token: unexpected status from GET https://r.example/oauth2/token?scope=a&service=b: 401",
                "Access denied for user 'app'@'10.0.0.1' (using password: YES)",
                "FATAL: password authentication failed for user \"app\"",
                "secret \"db-creds\" not found, and couldn't find key password in Secret shop/db-creds",
                "pull \"reg.example:5000/app:1.0@sha256:0123abcd\" from https://reg.example:5000/v2/app@sha256:0123abcd or app:1@sha256:0a",
                "untolerated taint {key: dedicated} key=gpu, secretName=db-creds, TOKEN_FILE=/var/run/token",
                "spec.runAsUser: Invalid value: \"999\": no basic auth credentials, invalid bearer token",
                "pod web-7c9d8f6b5-k2m4p, volume pvc-0a1b2c3d-1111-2222-3333-444455556666, disk vol-0123456789abcdef0, image a/b:9f86d081884c7d659a2feaa0c55ad015a3bf4f1b",
                "UnsupportedClassVersionError in AbstractAutowireCapableBeanFactory, sts:AssumeRoleWithWebIdentity, X509TrustManagerImpl2, MC_shopgroup_aks01_westeurope",
                "podUID=0c1f6b7e2d4a48f1a9b3c5d7e9f10213 sandbox \"9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822cd15d6c15b0f00a08\"",
                "set ENABLE_PREFIX_DELEGATION=true and GOMAXPROCS=4",
                "failed to sync secret cache: timed out waiting for the condition"
            })
    void evidenceThatOnlySpeaksOfCredentialsIsKept(String text) {
        assertThat(Redactor.withoutPod().clean(text)).isEqualTo(text);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            PW           | letmein                       | login with letmein failed      | login with [redacted] failed
            ANYTHING     | k3J9x0Qp7Lm2                  | got k3J9x0Qp7... instead       | got [redacted]... instead
            PW           | s3cr3t/p@ss                   | GET /h/s3cr3t%2Fp%40ss         | GET /h/[redacted]
            PW           | hunter2hunter2                | sent aHVudGVyMmh1bnRlcjI=      | sent [redacted]
            PW           | hunter2hunter2                | sent YXBwOmh1bnRlcjJodW50ZXIy  | sent [redacted]
            PW           | hunter2                       | bytes 68756e74657232           | bytes [redacted]
            KEY          | 'line0001\nline0002'          | bad line0002 here              | bad [redacted] here
            DATABASE_URL | postgres://app:letmein@db-1/x | db-1 refused letmein for app   | db-1 refused [redacted] for app
            DATABASE_URL | postgres://app:p%40ss@db/x    | refused p@ss                   | refused [redacted]
            STORE        | memory                        | 3 Insufficient memory.         | 3 Insufficient memory.
            CART_ADDR    | cart-svc:7070                 | dial cart-svc:7070: refused    | dial cart-svc:7070: refused
            DB_HOST      | orders-mysql-0                | lookup orders-mysql-0 failed   | lookup orders-mysql-0 failed
            CONFIG       | /etc/app/config.yaml          | open /etc/app/config.yaml      | open /etc/app/config.yaml
            WATCHED      | shop-eu-1                     | pod shop-eu-1/web-0            | pod shop-eu-1/web-0
            PASSWORD     | postgres                      | Image docker.io/postgres:16    | Image docker.io/postgres:16
            PASSWORD     | my-password-123               | the password is wrong          | the password is wrong
            """)
    void thePodsOwnValuesAreMaskedUnlessTheyAreEvidence(String name, String value, String text, String shown) {
        assertThat(redactorFor(name, value).clean(text)).isEqualTo(shown);
    }

    @Test
    void maskingKeepsLinesAndLength() {
        String log = "x".repeat(700) + "\n-----BEGIN PRIVATE KEY-----\nMIIE\nvQIB\n-----END PRIVATE KEY-----\n";

        assertThat(Redactor.withoutPod().mask(log)).isEqualTo(log.replace("\nMIIE\nvQIB\n", Redactor.MASK));
    }

    @ParameterizedTest
    @ValueSource(strings = {"a", "a:", "://a:", "password=", "ABC=1,", "\\", "mysql ", "value:\"\\n", "--a"})
    void aLongRunOfOnePieceIsCutToALine(String piece) {
        assertThat(redactorFor("PW", piece.repeat(10_000)).clean("x " + piece.repeat(100_000)))
                .startsWith("x ")
                .hasSizeLessThanOrEqualTo(600);
    }
}
