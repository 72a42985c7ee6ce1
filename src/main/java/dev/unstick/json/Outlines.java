package dev.unstick.json;

import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Reads a Kubernetes object without its spec and its managed fields, which are most of its bytes. */
public final class Outlines {
    private Outlines() {}

    public static ObjectNode of(byte[] object) {
        try (JsonParser parser = Json.MAPPER.createParser(object)) {
            parser.nextToken();
            return at(parser);
        } catch (JacksonException e) {
            throw Json.explain(e);
        }
    }

    /** The parser stands at the object's start, and is left at its end. */
    public static ObjectNode at(JsonParser parser) {
        ObjectNode outline = Json.object();
        for (String name = parser.nextName(); name != null; name = parser.nextName()) {
            JsonToken value = parser.nextToken();
            if (name.equals("spec") || name.equals("managedFields")) {
                parser.skipChildren();
            } else {
                outline.set(
                        name,
                        name.equals("metadata") && value == JsonToken.START_OBJECT
                                ? at(parser)
                                : parser.<JsonNode>readValueAsTree());
            }
        }
        return outline;
    }
}
