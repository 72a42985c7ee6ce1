package dev.unstick.kubernetes.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.unstick.json.Json;
import dev.unstick.json.Outlines;
import dev.unstick.kubernetes.ApiServer;
import dev.unstick.model.Query;
import dev.unstick.model.Resource;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.KubernetesResourceList;
import io.fabric8.kubernetes.api.model.ListMeta;
import io.fabric8.kubernetes.api.model.ListOptionsBuilder;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Fetches one page of a list, in the cheapest form that its reader can use. */
final class Pages {

    static final long SIZE = 500;
    private static final String METADATA = "application/json;as=PartialObjectMetadataList;g=meta.k8s.io;v=v1";

    /**
     * One object of a list.
     *
     * @param key its namespace and name, in the order of the list
     * @param object builds it, or gives nothing if it was skipped
     */
    record Item<T>(String key, Supplier<Optional<T>> object) {}

    /** The metadata is null if what came was no list. */
    record Page<T>(@Nullable ListMeta metadata, List<Item<T>> items) {}

    private Pages() {}

    static <T extends HasMetadata> Page<T> built(KubernetesClient client, Query<T> query, String token) {
        var all = client.resources(query.resource().type());
        KubernetesResourceList<T> list = (query.namespace().isEmpty()
                        ? all.inAnyNamespace()
                        : all.inNamespace(Resource.segment(query.namespace())))
                .list(new ListOptionsBuilder()
                        .withLimit(SIZE)
                        .withFieldSelector(query.fields().isEmpty() ? null : query.fields())
                        .withLabelSelector(query.labels().isEmpty() ? null : query.labels())
                        .withContinue(token.isEmpty() ? null : token)
                        .build());
        return new Page<>(
                list.getMetadata(), list.getItems().stream().map(Pages::item).toList());
    }

    private static <T extends HasMetadata> Item<T> item(T object) {
        ObjectMeta metadata = object.getMetadata();
        return new Item<>(
                Objects.toString(metadata.getNamespace(), "") + "/" + metadata.getName(), () -> Optional.of(object));
    }

    /**
     * The DSL builds every object of a page, although nearly every pod is healthy. For a scan of 150,000 pods with their
     * managed fields, that takes 21 seconds of processor time where this takes 13.
     */
    static <T extends HasMetadata> Page<T> skimmed(
            ApiServer api, Query<T> query, String token, Predicate<JsonNode> skipped) {
        byte[] page = api.bytes(
                query.resource().path(query.namespace()) + "?limit=" + SIZE + parameter("fieldSelector", query.fields())
                        + parameter("labelSelector", query.labels()) + parameter("continue", token),
                query.metadataOnly() ? METADATA : "application/json",
                api.patience());
        ListMeta metadata = null;
        List<Item<T>> items = new ArrayList<>();
        try (JsonParser parser = Json.MAPPER.createParser(page)) {
            parser.nextToken();
            for (String name = parser.nextName(); name != null; name = parser.nextName()) {
                JsonToken value = parser.nextToken();
                if (name.equals("metadata")) {
                    metadata = parser.readValueAs(ListMeta.class);
                } else if (name.equals("items") && value == JsonToken.START_ARRAY) {
                    while (parser.nextToken() == JsonToken.START_OBJECT) {
                        items.add(skim(parser, page, query.resource().type(), skipped));
                    }
                } else {
                    parser.skipChildren();
                }
            }
        } catch (JacksonException e) {
            throw Json.explain(e);
        }
        return new Page<>(metadata, items);
    }

    private static String parameter(String name, String value) {
        return value.isEmpty() ? "" : "&" + name + "=" + URLEncoder.encode(value, UTF_8);
    }

    private static <T> Item<T> skim(JsonParser parser, byte[] page, Class<T> type, Predicate<JsonNode> skipped) {
        int start = (int) parser.currentTokenLocation().getByteOffset();
        ObjectNode outline = Outlines.at(parser);
        int end = (int) parser.currentLocation().getByteOffset();
        JsonNode metadata = outline.path("metadata");
        return new Item<>(
                metadata.path("namespace").asString("") + "/"
                        + metadata.path("name").asString(""),
                () -> skipped.test(outline)
                        ? Optional.empty()
                        : Optional.of(Json.read(Arrays.copyOfRange(page, start, end), type)));
    }
}
