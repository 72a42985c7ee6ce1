package dev.unstick.signal.audit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.primitives.Longs;
import dev.unstick.json.BadInputException;
import dev.unstick.json.Json;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.util.RawValue;

/**
 * One JSON value, still as bytes. Only the members that are asked for are decoded, and a member that is not there
 * is a slice that {@link #exists} denies. A slice from {@link JsonRecords} is valid until its callback returns.
 */
final class JsonSlice {

    static final JsonSlice MISSING = new JsonSlice(new byte[0], 0, 0, null);

    private final byte[] bytes;
    private final int start;
    private final int end;
    private @Nullable Members members;

    JsonSlice(byte[] bytes, int start, int end, @Nullable Members members) {
        this.bytes = bytes;
        this.start = start;
        this.end = end;
        this.members = members;
    }

    static JsonSlice of(byte[] json) {
        return new JsonSlice(json, JsonScanner.skipSpace(json, 0, json.length), json.length, null);
    }

    static JsonSlice of(String json) {
        return of(json.getBytes(UTF_8));
    }

    static JsonSlice of(JsonNode tree) {
        return of(Json.bytes(tree));
    }

    /** Whether there is a value other than null. */
    boolean exists() {
        return start < end && bytes[start] != 'n';
    }

    boolean isObject() {
        return startsWith('{');
    }

    boolean isArray() {
        return startsWith('[');
    }

    boolean isString() {
        return startsWith('"');
    }

    boolean has(String key) {
        return get(key).exists();
    }

    JsonSlice get(String key) {
        int index = isObject() ? members().indexOf(bytes, key) : -1;
        return index < 0 ? MISSING : members().value(bytes, index);
    }

    /** As {@link #get}, for a string that is nearly always the first member. Then the others are not even indexed. */
    JsonSlice leading(String key) {
        int keyEnd = start + key.length() + 3;
        boolean first = isObject()
                && keyEnd + 1 < end
                && bytes[start + 1] == '"'
                && bytes[keyEnd - 1] == '"'
                && bytes[keyEnd] == ':'
                && bytes[keyEnd + 1] == '"'
                && spells(bytes, start + 1, keyEnd, key);
        int valueEnd = first ? JsonScanner.endOfString(bytes, keyEnd + 1, end) : -1;
        return valueEnd < 0 ? get(key) : new JsonSlice(bytes, keyEnd + 1, valueEnd, null);
    }

    void forEachMember(BiConsumer<String, JsonSlice> action) {
        for (int i = 0; isObject() && i < members().count(); i++) {
            action.accept(members().key(bytes, i).text(), members().value(bytes, i));
        }
    }

    /** The first elements of an array, up to a number that no Kubernetes list field comes near. */
    List<JsonSlice> elements() {
        List<JsonSlice> elements = new ArrayList<>();
        JsonScanner scanner = new JsonScanner();
        int i = isArray() ? JsonScanner.skipSpace(bytes, start + 1, end) : end;
        while (i < end && bytes[i] != ']' && elements.size() < 100_000) {
            int stop = scanner.endOfValue(bytes, i, end);
            if (stop < 0) {
                throw new BadInputException("not valid JSON");
            }
            elements.add(new JsonSlice(bytes, i, stop, null));
            int separator = JsonScanner.skipSpace(bytes, stop, end);
            i = separator < end && bytes[separator] == ',' ? JsonScanner.skipSpace(bytes, separator + 1, end) : end;
        }
        return elements;
    }

    /** Whether this is the given ASCII string. */
    boolean is(String ascii) {
        return isString() && spells(bytes, start, end, ascii);
    }

    /** The string, or an empty one for any other value. */
    String text() {
        if (!isString()) {
            return "";
        }
        String written = new String(bytes, start + 1, Math.max(0, size() - 2), UTF_8);
        // Go escapes each ampersand of a request's URI, and that alone is not worth a parser.
        String plain = written.indexOf('\\') < 0 ? written : written.replace("\\u0026", "&");
        return plain.indexOf('\\') >= 0 || bytes[end - 1] != '"' ? as(String.class) : plain;
    }

    @Nullable
    String textOrNull() {
        String text = text();
        return text.isEmpty() ? null : text;
    }

    /** A whole number, also one written as a string or with a point. */
    long number(long otherwise) {
        String written = isString() ? text() : new String(bytes, start, Math.min(end - start, 19), UTF_8);
        return requireNonNullElse(
                Longs.tryParse(written.endsWith(".0") ? written.substring(0, written.length() - 2) : written),
                otherwise);
    }

    byte[] toBytes() {
        return Arrays.copyOfRange(bytes, start, end);
    }

    int size() {
        return end - start;
    }

    /** The same value in bytes of its own, with the index that it already has. */
    JsonSlice copy() {
        return new JsonSlice(toBytes(), 0, size(), members == null ? null : members.movedBy(-start));
    }

    <T> T as(Class<T> type) {
        return Json.read(toBytes(), type);
    }

    /** For putting the value into a tree unparsed, so that a large one stays as small as its bytes. */
    RawValue raw() {
        return new RawValue(exists() ? new String(bytes, start, size(), UTF_8) : "null");
    }

    JsonNode tree() {
        return exists() ? as(JsonNode.class) : MissingNode.getInstance();
    }

    /** Those of the named members that are there, as a tree. */
    ObjectNode pick(String... keys) {
        ObjectNode picked = Json.object();
        for (String key : keys) {
            JsonSlice value = get(key);
            if (value.isString()) {
                picked.put(key, value.text());
            } else if (value.exists()) {
                picked.set(key, value.tree());
            }
        }
        return picked;
    }

    /** Holds the whole value to JSON's grammar, which looking up members does not. */
    void validate() {
        try (JsonParser parser = Json.MAPPER.createParser(bytes, start, end - start)) {
            parser.nextToken();
            parser.skipChildren();
        } catch (JacksonException e) {
            throw Json.explain(e);
        }
    }

    static boolean spells(byte[] bytes, int from, int to, String ascii) {
        int length = to - from - 2;
        if (length < ascii.length()) {
            return false;
        }
        for (int i = 0; i < ascii.length(); i++) {
            byte b = bytes[from + 1 + i];
            if (b != ascii.charAt(i)) {
                return b == '\\'
                        && Json.read(Arrays.copyOfRange(bytes, from, to), String.class)
                                .equals(ascii);
            }
        }
        return length == ascii.length();
    }

    private boolean startsWith(char c) {
        return start < end && bytes[start] == c;
    }

    private Members members() {
        if (members == null) {
            Members found = new Members();
            if (found.scan(bytes, start, end, false) < 0) {
                throw new BadInputException("not valid JSON");
            }
            members = found;
        }
        return members;
    }

    /** A null that was written, which in a patch removes the member. */
    boolean isNull() {
        return end - start == 4 && bytes[start] == 'n';
    }
}
