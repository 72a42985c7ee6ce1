package dev.unstick.knowledge;

import com.google.common.collect.Lists;
import dev.unstick.model.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * What a log says of a failure, the most telling first. A statement is a line with those that continue it.
 *
 * @param telling what it says at its end, and as an error
 * @param passing the warnings and earlier errors, which a program may well have lived with
 */
public record LogStatements(List<Statement> telling, List<Statement> passing) {

    /** The frame says where an exception was thrown. It is read with the text, and not shown. */
    public record Statement(String text, String frame) {
        public String whole() {
            return (text + " " + frame).strip();
        }
    }

    private static final Pattern CAUSE = Pattern.compile("^\\W{0,4}(?:Caused by:|panic:|fatal error:|---> )");
    private static final Pattern LEVEL = Pattern.compile(
            "(?i)(?<![\\w/.-])(?:(fatal|panic|emerg|crit(?:ical)?|error|err|severe)|warn(?:ing)?|wrn|info|inf|notice|debug|trace)(?![\\w/.-])|^(?-i:([EF])|[IW])\\d{4} ");
    private static final Pattern FAILURE = Pattern.compile(
            "(?i)(?:error|exception)\\b|\\b(?:fail(?:ed|ure|s)?|cannot|can't|could(?: not|n't)|unable|denied|refused|forbidden|unauthorized|not (?:found|permitted|supported|set|exist|writable)|no (?:such|space|route)|invalid|unknown|unrecognized|unsupported|missing|required|must|should be|timed out|timeout|corrupt\\w*+|read-only|already in use|bad)\\b");
    private static final Pattern FRAME = Pattern.compile(
            "^\\s*+at \\S++(?:\\(| \\(|$)|^\\s++(?:at |File \"|\\.\\.\\. \\d|/|from /|raise |return |\\^)|^goroutine |^Traceback \\(|^\\S++\\(.*\\)$");
    private static final Pattern USAGE =
            Pattern.compile("(?i)usage(?::| of )|[a-z ]{0,30}(?:flags|options|commands):$");
    /** A sentence may stand between the usage line and the options, and a log's tail may start among them. */
    private static final Pattern OPTION = Pattern.compile("\\s++--?\\w[^\\t]{0,40}?(?:\\t| {2})\\s*+\\S");

    private static final int LONGEST = 2000;
    private static final int MOST = 6;

    /** An error that so many statements follow did not end the program. */
    private static final int RECENT = 60;

    public static LogStatements of(List<String> log) {
        List<Statement> latestFirst = Lists.reverse(joined(log));
        List<Statement> recent = latestFirst.subList(0, Math.min(RECENT, latestFirst.size()));
        Stream<Statement> causes = recent.stream()
                .filter(one -> CAUSE.matcher(one.text()).find())
                .distinct()
                .limit(2);
        List<Statement> telling = Stream.concat(causes, recent.stream().filter(one -> isError(one.text())))
                .distinct()
                .limit(MOST)
                .toList();
        List<Statement> last =
                telling.isEmpty() ? recent.stream().distinct().limit(2).toList() : telling;
        return new LogStatements(
                last,
                latestFirst.stream()
                        .filter(one -> !last.contains(one)
                                && FAILURE.matcher(one.text()).find())
                        .distinct()
                        .limit(MOST)
                        .toList());
    }

    /** A line's own level decides, since programs mention errors in warnings that they go on from. */
    public static boolean isError(String line) {
        Matcher level = LEVEL.matcher(line).region(0, Math.min(line.length(), 100));
        return level.find()
                ? level.group(1) != null || level.group(2) != null
                : FAILURE.matcher(line).find();
    }

    /** Whether the line's own level says that it tells of no error. */
    public static boolean isCalm(String line) {
        return LEVEL.matcher(line).region(0, Math.min(line.length(), 100)).find() && !isError(line);
    }

    public static boolean isFrame(String line) {
        return FRAME.matcher(line).find();
    }

    /** A program's usage text, and the source lines in a Python traceback, are full of words that tell of nothing. */
    private static List<String> withoutListings(List<String> log) {
        List<String> kept = new ArrayList<>();
        boolean inUsage = false;
        String previous = "";
        int margin = log.stream()
                .filter(line -> !line.isBlank())
                .mapToInt(line -> line.length() - line.stripLeading().length())
                .min()
                .orElse(0);
        for (String pasted : log) {
            String line = StringUtils.substring(pasted, margin);
            boolean indented = line.isEmpty() || Character.isWhitespace(line.charAt(0));
            inUsage = USAGE.matcher(line).lookingAt() || OPTION.matcher(line).lookingAt() || (inUsage && indented);
            if (!inUsage && !(previous.stripLeading().startsWith("File \"") && line.startsWith("    "))) {
                kept.add(line);
            }
            previous = line;
        }
        return kept;
    }

    private static List<Statement> joined(List<String> log) {
        List<Statement> all = new ArrayList<>();
        int continued = 0;
        for (String raw : withoutListings(log)) {
            String line = Words.cut(raw, LONGEST);
            Statement last = all.isEmpty() ? new Statement("", "") : all.get(all.size() - 1);
            boolean open = last.frame().isEmpty()
                    && continued < 3
                    && (last.text().endsWith(":") || (line.startsWith("\t") || line.startsWith("  ")));
            if (isFrame(line)) {
                if (!all.isEmpty() && last.frame().isEmpty()) {
                    all.set(
                            all.size() - 1,
                            new Statement(last.text(), line.strip().startsWith("at ") ? line.strip() : " "));
                }
            } else if (!line.isBlank()
                    && open
                    && isError(last.text())
                    && !LEVEL.matcher(line).find()) {
                all.set(all.size() - 1, new Statement(Words.cut(last.text() + " " + line.strip(), LONGEST), ""));
                continued++;
            } else if (!line.isBlank()) {
                all.add(new Statement(line.strip(), ""));
                continued = 0;
            }
        }
        return all;
    }
}
