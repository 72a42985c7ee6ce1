package dev.unstick.json;

import java.nio.charset.StandardCharsets;
import java.util.regex.Pattern;

/**
 * Checks the punctuation and the literals of a JSON value, which {@link JsonScanner} passes over. A parser would do, but
 * for the pods in a long log it took a sixth of the whole replay. What is inside a string is checked when it is read.
 */
final class Grammar {

    private static final Pattern NUMBER = Pattern.compile("-?(0|[1-9]\\d*+)(\\.\\d++)?([eE][+-]?\\d++)?");

    private final byte[] bytes;
    private final int start;
    private final int end;
    private int position;

    private Grammar(byte[] bytes, int start, int end) {
        this.bytes = bytes;
        this.start = start;
        this.end = end;
        this.position = start;
    }

    static void check(byte[] bytes, int start, int end) {
        new Grammar(bytes, start, end).value(0);
    }

    private void value(int depth) {
        switch (next()) {
            case '"' -> string();
            case '{' -> container('}', depth + 1);
            case '[' -> container(']', depth + 1);
            default -> literal();
        }
    }

    private void container(char closer, int depth) {
        if (depth > JsonScanner.MAX_DEPTH + 1) {
            throw new BadInputException("nested deeper than the limit of " + JsonScanner.MAX_DEPTH + " levels");
        }
        position++;
        if (take(closer)) {
            return;
        }
        do {
            if (closer == '}') {
                require(next() == '"');
                string();
                require(take(':'));
            }
            value(depth);
        } while (take(','));
        require(take(closer));
    }

    private void string() {
        int after = JsonScanner.endOfString(bytes, position, end);
        require(after > 0);
        position = after;
    }

    private void literal() {
        int after = JsonScanner.endOfLiteral(bytes, position, end);
        int length = (after < 0 ? end : after) - position;
        String word = new String(bytes, position, length, StandardCharsets.ISO_8859_1);
        require(word.equals("true") || word.equals("false") || word.equals("null") || isNumber(word));
        position += length;
    }

    private static boolean isNumber(String word) {
        boolean plain = !word.isEmpty() && (word.charAt(0) != '0' || word.length() == 1);
        for (int i = 0; plain && i < word.length(); i++) {
            plain = word.charAt(i) >= '0' && word.charAt(i) <= '9';
        }
        return plain || NUMBER.matcher(word).matches();
    }

    private boolean take(char expected) {
        boolean there = next() == expected;
        position += there ? 1 : 0;
        return there;
    }

    private int next() {
        position = JsonScanner.skipSpace(bytes, position, end);
        return position < end ? bytes[position] : -1;
    }

    private void require(boolean valid) {
        if (!valid) {
            throw new BadInputException("not valid JSON near byte " + (position - start));
        }
    }
}
