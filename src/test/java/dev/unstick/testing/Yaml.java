package dev.unstick.testing;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.dataformat.yaml.YAMLMapper;

/** Objects written as short YAML. A time such as {@code T-10m} is relative to the moment given. */
public final class Yaml {

    private static final YAMLMapper MAPPER = new YAMLMapper();
    private static final Pattern RELATIVE = Pattern.compile("\\bT([+-]\\d+)([smh])\\b");

    private Yaml() {}

    public static ObjectNode parse(String yaml, Instant now) {
        String dated = RELATIVE.matcher(yaml).replaceAll(time -> {
            long unit = Map.of("s", 1L, "m", 60L, "h", 3600L).get(time.group(2));
            return "\"" + now.truncatedTo(ChronoUnit.SECONDS).plusSeconds(Long.parseLong(time.group(1)) * unit) + "\"";
        });
        return (ObjectNode) MAPPER.readTree(dated);
    }

    public static ObjectNode parse(String yaml) {
        return parse(yaml, Instant.now());
    }

    public static List<JsonNode> documents(String yaml) {
        return Arrays.stream(yaml.split("(?m)^---$"))
                .filter(part -> !part.isBlank())
                .map(MAPPER::readTree)
                .toList();
    }

    public static String write(JsonNode json) {
        return MAPPER.writeValueAsString(json);
    }

    /** A JSON merge patch: maps merge, null removes, and anything else replaces. */
    public static ObjectNode merge(ObjectNode target, JsonNode patch) {
        patch.forEachEntry((key, value) -> {
            if (value.isNull()) {
                target.remove(key);
            } else if (value.isObject() && target.get(key) instanceof ObjectNode inner) {
                merge(inner, value);
            } else {
                target.set(key, value);
            }
        });
        return target;
    }
}
