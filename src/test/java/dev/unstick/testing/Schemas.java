package dev.unstick.testing;

import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.unstick.json.Json;
import java.nio.file.Path;
import tools.jackson.databind.JsonNode;

/** Holds Unstick's events to the published schemas. */
public final class Schemas {

    private static final SchemaRegistry REGISTRY =
            SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12);

    private Schemas() {}

    /** A schema leaves room for later fields, but every field of today has to be in it. */
    public static void assertValid(JsonNode event) {
        String type = event.get("type").asString();
        if (type.startsWith("dev.unstick.")) {
            JsonNode schema = Json.MAPPER.readTree(Examples.read(Path.of("events/schemas", type + ".json")));
            assertThat(REGISTRY.getSchema(schema).validate(event.get("data"))).isEmpty();
            assertDescribed(event.get("data"), schema);
        }
    }

    private static void assertDescribed(JsonNode data, JsonNode schema) {
        if (schema.has("properties")) {
            assertThat(schema.get("properties").propertyNames()).containsAll(data.propertyNames());
            data.forEachEntry((name, value) ->
                    assertDescribed(value, schema.get("properties").get(name)));
        } else if (schema.has("items")) {
            data.forEach(item -> assertDescribed(item, schema.get("items")));
        }
    }
}
