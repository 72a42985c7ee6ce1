package dev.unstick.signal.audit;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where the keys and values of one JSON object lie in a buffer. */
final class Members {

    /** From {@link #scan}: the last member is a list of records, and its value has not been read. */
    static final int AT_LIST = -4;

    private static final List<String> LIST_KEYS = List.of("items", "records", "logEvents", "events");
    private static final int MAX_MEMBERS = 100_000;

    private int[] bounds = new int[64];
    private int size;
    private @Nullable JsonSlice @Nullable [] values;
    private final JsonScanner scanner = new JsonScanner();

    /** This index, for a copy of the object that starts elsewhere. It is for reading, not for another scan. */
    Members movedBy(int distance) {
        Members moved = new Members();
        moved.bounds = Arrays.copyOf(bounds, size);
        moved.size = size;
        Arrays.setAll(moved.bounds, i -> bounds[i] + distance);
        return moved;
    }

    /** Indexes the object at {@code from}. Returns its end, or one of the scanner's failures. */
    int scan(byte[] bytes, int from, int limit, boolean stopAtList) {
        size = 0;
        values = null;
        scanner.lineBreaks = 0;
        int i = scanner.pastSpace(bytes, from + 1, limit);
        if (i < limit && bytes[i] == '}') {
            return i + 1;
        }
        while (i < limit) {
            if (bytes[i] != '"' || size > 4 * MAX_MEMBERS) {
                return JsonScanner.BROKEN;
            }
            int keyEnd = JsonScanner.endOfString(bytes, i, limit);
            if (keyEnd < 0) {
                return keyEnd;
            }
            int colon = scanner.pastSpace(bytes, keyEnd, limit);
            if (colon < limit && bytes[colon] != ':') {
                return JsonScanner.BROKEN;
            }
            int value = scanner.pastSpace(bytes, colon + 1, limit);
            if (stopAtList
                    && value < limit
                    && bytes[value] == '['
                    && LIST_KEYS.contains(new JsonSlice(bytes, i, keyEnd, null).text())) {
                add(i, keyEnd, value, value);
                return AT_LIST;
            }
            int end = scanner.endOfValue(bytes, value, limit);
            if (end < 0) {
                return end;
            }
            add(i, keyEnd, value, end);
            i = scanner.pastSpace(bytes, end, limit);
            if (i < limit && bytes[i] != ',') {
                return bytes[i] == '}' ? i + 1 : JsonScanner.BROKEN;
            }
            i = scanner.pastSpace(bytes, i + 1, limit);
        }
        return JsonScanner.INCOMPLETE;
    }

    /** How many the last scan passed. */
    int lineBreaks() {
        return scanner.lineBreaks;
    }

    int count() {
        return size / 4;
    }

    int lastValueStart() {
        return bounds[size - 2];
    }

    JsonSlice key(byte[] bytes, int index) {
        return new JsonSlice(bytes, bounds[4 * index], bounds[4 * index + 1], null);
    }

    /** The same slice each time, so that a value is indexed once however often it is asked about. */
    JsonSlice value(byte[] bytes, int index) {
        if (values == null) {
            values = new JsonSlice[count()];
        }
        JsonSlice value = values[index];
        if (value == null) {
            value = new JsonSlice(bytes, bounds[4 * index + 2], bounds[4 * index + 3], null);
            values[index] = value;
        }
        return value;
    }

    /** Of a repeated key the last one counts, as it does in a parser. */
    int indexOf(byte[] bytes, String key) {
        // Most keys differ in their first byte, which only an escape can hide.
        char first = key.charAt(0);
        for (int i = size - 4; i >= 0; i -= 4) {
            byte opening = bytes[bounds[i] + 1];
            if ((opening == first || opening == '\\') && JsonSlice.spells(bytes, bounds[i], bounds[i + 1], key)) {
                return i / 4;
            }
        }
        return -1;
    }

    private void add(int keyStart, int keyEnd, int valueStart, int valueEnd) {
        if (size == bounds.length) {
            bounds = Arrays.copyOf(bounds, size * 2);
        }
        bounds[size++] = keyStart;
        bounds[size++] = keyEnd;
        bounds[size++] = valueStart;
        bounds[size++] = valueEnd;
    }
}
