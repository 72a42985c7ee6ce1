package dev.unstick.signal.audit;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import dev.unstick.json.BadInputException;
import dev.unstick.json.Bytes;
import dev.unstick.json.Json;
import dev.unstick.json.TooLargeException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** Takes audit records and Events out of the wrappers that managed clusters export them in. */
record Envelopes(AuditLog.Listener inner, int layers, long outerLine) implements JsonRecords.Listener {

    private static final int MOST_LAYERS = 6;

    /** gRPC's status codes, which GKE logs in place of HTTP's. */
    private static final Map<Long, Integer> HTTP_CODES =
            Map.of(0L, 200, 3L, 422, 5L, 404, 6L, 409, 7L, 403, 8L, 429, 10L, 409, 16L, 401, 14L, 503, 9L, 400);

    private static final Map<String, String> AKS_COLUMNS = Splitter.on(' ')
            .withKeyValueSeparator('=')
            .split(
                    "AuditId=auditID Verb=verb RequestUri=requestURI User=user UserAgent=userAgent"
                            + " ObjectRef=objectRef ResponseStatus=responseStatus RequestObject=requestObject ResponseObject=responseObject"
                            + " Annotations=annotations RequestReceivedTime=requestReceivedTimestamp StageReceivedTime=stageTimestamp TimeGenerated=timestamp");

    @Override
    public void record(JsonSlice record, JsonSlice list, long at) {
        long line = layers == 0 ? at : outerLine;
        if (record.has("auditID")) {
            inner.audit(new AuditRecord(record));
        } else if (record.has("kind") || record.has("specversion")) {
            deliver(record, list);
        } else if (record.get("protoPayload").get("serviceName").is("k8s.io")) {
            deliver(fromGke(record), list);
        } else if (record.has("AuditId")) {
            deliver(fromAksTable(record), list);
        } else if (record.has("awslogs")) {
            open(gunzipped(record.get("awslogs").get("data").text()), line);
        } else if (!list.get("messageType").is("CONTROL_MESSAGE")) {
            contentOf(record).ifPresentOrElse(bytes -> open(bytes, line), () -> deliver(record, list));
        }
    }

    /** Three quarters of an audit log is about leases and the like. Not handing those on saves copying them. */
    @Override
    public Optional<Runnable> glance(JsonSlice record) {
        try {
            AuditRecord audit = new AuditRecord(record);
            if (!record.has("auditID") || inner.wants(audit.resource())) {
                return Optional.empty();
            }
            String timestamp = audit.timestamp();
            return Optional.of(() -> inner.passed(timestamp));
        } catch (BadInputException toldInItsTurn) {
            return Optional.empty();
        }
    }

    private void deliver(JsonSlice record, JsonSlice list) {
        if (AuditRecord.is(record)) {
            inner.audit(new AuditRecord(record));
        } else {
            inner.other(
                    record.toBytes(),
                    list.has("kind")
                            ? list.get("kind").text()
                            : list.has("apiVersion") || list.has("items") ? "List" : "");
        }
    }

    private void open(byte[] content, long line) {
        if (layers >= MOST_LAYERS) {
            throw new BadInputException("envelopes are nested deeper than " + MOST_LAYERS);
        }
        try {
            JsonRecords.read(content, new Envelopes(inner, layers + 1, line));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void damaged(long at, String why) {
        inner.damaged(layers == 0 ? at : outerLine, why);
    }

    @Override
    public void listEnded(JsonSlice list, long at) {
        boolean audit = list.get("apiVersion").text().startsWith("audit.k8s.io/")
                || list.has("logEvents")
                || list.has("records");
        if (audit || list.has("apiVersion") || list.has("kind")) {
            inner.listEnded(audit);
        }
        inner.objectsEnded(
                list.get("kind").text(),
                list.get("metadata").get("continue").text().isEmpty());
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
            return Bytes.limited(in, Json.MAX_RECORD_BYTES, "awslogs.data, decompressed,")
                    .readAllBytes();
        } catch (TooLargeException e) {
            throw new BadInputException(String.valueOf(e.getMessage()));
        } catch (IOException | IllegalArgumentException e) {
            throw new BadInputException("awslogs.data is not gzip in base64");
        }
    }

    private static JsonSlice fromAksTable(JsonSlice row) {
        ObjectNode audit = Json.object();
        AKS_COLUMNS.forEach((column, field) -> {
            JsonSlice value = row.get(column);
            JsonSlice unquoted = JsonSlice.of(value.text());
            if (!value.is("skipped-too-big-size-object")) {
                audit.putRawValue(field, (unquoted.isObject() || unquoted.isArray() ? unquoted : value).raw());
            }
        });
        return JsonSlice.of(audit);
    }

    private static JsonSlice fromGke(JsonSlice entry) {
        JsonSlice payload = entry.get("protoPayload");
        JsonSlice response = payload.get("response");
        JsonSlice status = payload.get("status");
        JsonSlice id = entry.has("insertId")
                ? entry.get("insertId")
                : entry.get("operation").get("id");
        String method = payload.get("methodName").text();
        ObjectNode audit = Json.object()
                .put("auditID", id.text())
                .put("verb", method.substring(method.lastIndexOf('.') + 1))
                .put("requestURI", entry.get("labels").has("command.gke.io/dryRun") ? "?dryRun=All" : "")
                .put(
                        "userAgent",
                        payload.get("requestMetadata")
                                .get("callerSuppliedUserAgent")
                                .text())
                .put("stageTimestamp", entry.get("timestamp").text())
                .putRawValue("requestObject", payload.get("request").raw())
                .putRawValue("responseObject", response.raw())
                .putRawValue("annotations", entry.get("labels").raw());
        audit.putObject("user")
                .put(
                        "username",
                        payload.get("authenticationInfo").get("principalEmail").text());
        int code = HTTP_CODES.getOrDefault(status.get("code").number(0), 500);
        audit.putObject("responseStatus")
                .put("code", response.get("code").number(code))
                .put(
                        "message",
                        response.has("message") ? null : status.get("message").text());
        // group/version[/namespaces/NS]/resource[/name[/subresource]]
        List<String> path =
                new ArrayList<>(List.of(payload.get("resourceName").text().split("/", -1)));
        ObjectNode target = audit.putObject("objectRef");
        if (path.size() > 4 && path.get(2).equals("namespaces")) {
            target.put("namespace", path.get(3));
            path.subList(2, 4).clear();
        }
        List<String> fields = List.of("apiGroup", "apiVersion", "resource", "name", "subresource");
        for (int i = path.get(0).equals("core") ? 1 : 0; i < Math.min(path.size(), fields.size()); i++) {
            target.put(fields.get(i), path.get(i));
        }
        return JsonSlice.of(audit);
    }
}
