package dev.unstick.kubernetes.state;

import dev.unstick.json.BadInputException;
import dev.unstick.json.Json;
import tools.jackson.databind.JsonNode;

/** Reads a stored document that has a version. */
public final class Formats {
    private Formats() {}

    /** False for what is corrupt, which holds nothing that a later release could want. */
    public static boolean isNewer(String text, int version) {
        try {
            return Json.read(text, JsonNode.class).path("version").asLong(0) > version;
        } catch (BadInputException e) {
            return false;
        }
    }

    /** Throws if it is corrupt or of a newer format, so that nothing writes over it. */
    public static <T> T read(String name, String text, int version, Class<T> type) {
        try {
            JsonNode json = Json.read(text, JsonNode.class);
            if (json.path("version").asLong(0) > version) {
                throw new BadInputException("a newer release wrote it");
            }
            return Json.read(json, type);
        } catch (BadInputException e) {
            throw new BadInputException("ConfigMap " + ConfigMapDocuments.PREFIX + name + " in namespace "
                    + ConfigMapDocuments.NAMESPACE + " cannot be read: " + e.getMessage());
        }
    }
}
