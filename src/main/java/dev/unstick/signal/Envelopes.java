package dev.unstick.signal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.unstick.json.BadInputException;
import dev.unstick.json.Bytes;
import dev.unstick.json.Json;
import dev.unstick.json.JsonRecords;
import dev.unstick.json.JsonSlice;
import dev.unstick.json.TooLargeException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** Takes audit records and Events out of the wrappers that managed clusters export them in. */
public final class Envelopes {

    private static final int MOST_LAYERS = 6;

    /** gRPC's status codes, which GKE logs in place of HTTP's. */
    private static final Map<Long, Integer> HTTP_CODES =
            Map.of(0L, 200, 3L, 422, 5L, 404, 6L, 409, 7L, 403, 8L, 429, 10L, 409, 16L, 401, 14L, 503, 9L, 400);

    private static final Map<String, String> AKS_COLUMNS = Map.ofEntries(
            Map.entry("AuditId", "auditID"),
            Map.entry("Verb", "verb"),
            Map.entry("RequestUri", "requestURI"),
            Map.entry("User", "user"),
            Map.entry("UserAgent", "userAgent"),
            Map.entry("ObjectRef", "objectRef"),
            Map.entry("ResponseStatus", "responseStatus"),
            Map.entry("RequestObject", "requestObject"),
            Map.entry("ResponseObject", "responseObject"),
            Map.entry("Annotations", "annotations"),
            Map.entry("RequestReceivedTime", "requestReceivedTimestamp"),
            Map.entry("StageReceivedTime", "stageTimestamp"),
            Map.entry("TimeGenerated", "timestamp"));

    private Envelopes() {}

    /** A listener that hands on what is inside each envelope, and anything else as it is. */
    public static JsonRecords.Listener opening(JsonRecords.Listener inner) {
        return new Opener(inner, 0, 0);
    }

    private record Opener(JsonRecords.Listener inner, int layers, long outerLine) implements JsonRecords.Listener {

        @Override
        public void record(JsonSlice record, JsonSlice list, long at) {
            long line = lineOf(at);
            if (record.has("auditID") || record.has("kind") || record.has("specversion")) {
                inner.record(record, list, line);
            } else if (record.get("protoPayload").get("serviceName").is("k8s.io")) {
                inner.record(fromGke(record), list, line);
            } else if (record.has("AuditId")) {
                inner.record(fromAksTable(record), list, line);
            } else if (record.has("awslogs")) {
                open(gunzipped(record.get("awslogs").get("data").text()), line);
            } else if (!list.get("messageType").is("CONTROL_MESSAGE")) {
                contentOf(record).ifPresentOrElse(bytes -> open(bytes, line), () -> inner.record(record, list, line));
            }
        }

        private void open(byte[] content, long line) {
            if (layers >= MOST_LAYERS) {
                throw new BadInputException("envelopes are nested deeper than " + MOST_LAYERS);
            }
            try {
                JsonRecords.read(content, new Opener(inner, layers + 1, line));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        @Override
        public void damaged(long at, String why) {
            inner.damaged(lineOf(at), why);
        }

        @Override
        public void listEnded(JsonSlice list, long at) {
            inner.listEnded(list, lineOf(at));
        }

        private long lineOf(long at) {
            return layers == 0 ? at : outerLine;
        }
    }

    private static Optional<byte[]> contentOf(JsonSlice record) {
        if (Stream.of("logEvents", "records", "items")
                .anyMatch(key -> record.get(key).isArray())) {
            return Optional.of(record.toBytes());
        }
        if (record.get("jsonPayload").has("kind")) {
            return Optional.of(record.get("jsonPayload").toBytes());
        }
        JsonSlice properties = record.get("properties");
        return Stream.of(
                        record.get("message"),
                        record.get("@message"),
                        record.get("log_s"),
                        record.get("log"),
                        (properties.isString() ? JsonSlice.of(properties.text()) : properties).get("log"))
                .map(content ->
                        content.isObject() ? content.toBytes() : content.text().getBytes(UTF_8))
                .filter(bytes -> JsonSlice.of(bytes).isObject())
                .findFirst();
    }

    private static byte[] gunzipped(String base64) {
        try (InputStream in =
                Bytes.gunzip(new ByteArrayInputStream(Base64.getDecoder().decode(base64)))) {
            return Bytes.limited(in, JsonRecords.MAX_RECORD_BYTES, "awslogs.data, decompressed,")
                    .readAllBytes();
        } catch (TooLargeException e) {
            throw new BadInputException(String.valueOf(e.getMessage()));
        } catch (IOException | IllegalArgumentException e) {
            throw new BadInputException("awslogs.data is not gzip in base64");
        }
    }

    private static JsonSlice fromAksTable(JsonSlice row) {
        Splice audit = new Splice();
        AKS_COLUMNS.forEach((column, field) -> {
            JsonSlice value = row.get(column);
            JsonSlice unquoted = JsonSlice.of(value.text());
            if (!value.is("skipped-too-big-size-object")) {
                audit.put(field, unquoted.isObject() || unquoted.isArray() ? unquoted : value);
            }
        });
        return audit.toSlice();
    }

    private static JsonSlice fromGke(JsonSlice entry) {
        JsonSlice payload = entry.get("protoPayload");
        String method = payload.get("methodName").text();
        // group/version[/namespaces/NS]/resource[/name[/subresource]]
        List<String> path =
                new ArrayList<>(List.of(payload.get("resourceName").text().split("/", -1)));
        ObjectNode target = Json.object();
        if (path.size() > 4 && path.get(2).equals("namespaces")) {
            target.put("namespace", path.get(3));
            path.subList(2, 4).clear();
        }
        List<String> fields = List.of("apiGroup", "apiVersion", "resource", "name", "subresource");
        IntStream.range(0, Math.min(path.size(), fields.size()))
                .filter(i -> i > 0 || !path.get(0).equals("core"))
                .forEach(i -> target.put(fields.get(i), path.get(i)));
        JsonSlice response = payload.get("response");
        ObjectNode status = Json.object();
        status.put(
                "code",
                response.get("code")
                        .number(HTTP_CODES.getOrDefault(
                                payload.get("status").get("code").number(0), 500)));
        if (!response.has("message")) {
            status.put("message", payload.get("status").get("message").text());
        }
        boolean dryRun = entry.get("labels").has("command.gke.io/dryRun");
        return new Splice()
                .put(
                        "auditID",
                        entry.has("insertId")
                                ? entry.get("insertId")
                                : entry.get("operation").get("id"))
                .put("verb", method.substring(method.lastIndexOf('.') + 1))
                .put("requestURI", dryRun ? "?dryRun=All" : "")
                .put(
                        "user",
                        new Splice()
                                .put(
                                        "username",
                                        payload.get("authenticationInfo").get("principalEmail"))
                                .toSlice())
                .put("userAgent", payload.get("requestMetadata").get("callerSuppliedUserAgent"))
                .put("objectRef", JsonSlice.of(target))
                .put("responseStatus", JsonSlice.of(status))
                .put("requestObject", payload.get("request"))
                .put("responseObject", response)
                .put("annotations", entry.get("labels"))
                .put("stageTimestamp", entry.get("timestamp"))
                .toSlice();
    }

    /** Builds an object out of slices without parsing them, so a large record stays as small as its bytes. */
    private static final class Splice {

        private final ByteArrayOutputStream out = new ByteArrayOutputStream();

        Splice put(String key, String text) {
            return put(key, JsonSlice.of(Json.write(text)));
        }

        Splice put(String key, JsonSlice value) {
            if (value.exists()) {
                out.writeBytes(((out.size() == 0 ? "{\"" : ",\"") + key + "\":").getBytes(UTF_8));
                out.writeBytes(value.toBytes());
            }
            return this;
        }

        JsonSlice toSlice() {
            out.writeBytes((out.size() == 0 ? "{}" : "}").getBytes(UTF_8));
            return JsonSlice.of(out.toByteArray());
        }
    }
}
