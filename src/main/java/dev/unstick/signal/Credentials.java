package dev.unstick.signal;

import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Finds credentials by how they are written, whoever they belong to. Every repetition is bounded or never backtracks. */
final class Credentials {

    private static final String QUOTED = "\\\\*+\"(?:[^\"\\\\]++|\\\\++[^\"])*+(?:\\\\*+\")?|'[^']*+'?";
    private static final String NOT_DIGEST = "@(?!sha\\d{3}:)";

    /** In each, group 1 is the credential. */
    private static final List<Pattern> ALWAYS = Stream.of(
                    "-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----([^-]++)",
                    "://[^\\s:/@\"]{0,128}+(?:@[^\\s:/@\"]{1,128}+)?:(?!\\d{1,5}/)([^\\s\"]{1,256})" + NOT_DIGEST,
                    "://([\\w.~%-]{16,256}+)@",
                    "(?<![^\\s\"'=(])[\\w.-]{1,64}+:(?!//|\\d{1,5}/)([^\\s\"]{1,256})" + NOT_DIGEST
                            + "(?=tcp\\(|[\\w-]++[.:/])",
                    "(?i)\\bauthorization\\\\*+\"?\\s?[:=]\\s?\\\\*+[\"\\[]?(?:bearer|basic|token|apikey|digest) ([^\\s\"'\\]\\\\]++)",
                    "\\b(?:[Bb]earer|Basic) (?![A-Za-z][a-z]*+(?![\\w+/=]))([\\w.~+/=-]{6,}+)",
                    "\\b(eyJ[\\w-]{8,}+[\\w.-]*+|(?:AKIA|ASIA)[A-Z0-9]{16}|(?:gh[pousr]_|github_pat_|glpat-|xox[a-z]-|AIza|ya29\\.|[sr]k_(?:live|test)_|sk-(?:ant|proj)-|npm_|pypi-|hf_|dckr_pat_|dop_v1_|shpat_|SG\\.|hv[sb]\\.)[\\w-]{16,}+)",
                    // An older runc quotes a variable that it refuses, and the value may hold anything.
                    "(?:can't contain null|invalid environment)[^\"\\n]{0,40}+\"[^\"=\\n]{0,256}+=([^\\n]++)",
                    "hooks\\.slack\\.com/services/([\\w/]++)",
                    "(?i)\\b(?:token|key|secret|password|credential|with|using|invalid|rejected|bad) \\\\*+[\"']?([0-9a-f]{32,128}+|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})(?![\\w-])",
                    "(?<![^\\s\"'])(?=[0-9a-f]{32})(?<!(?i:id|uid|hash|commit|revision|pod|task)[ :=]{1,2}[\"']?)([0-9a-f]{32}|[0-9a-f]{40}|[0-9a-f]{48})(?![\\w/-])",
                    "(?i)\\bvalue\\\\*+\"?\\s?[:=]\\s{0,9}+(?<!Invalid value: |Unsupported value: |Duplicate value: )\\\\*+\"((?:[^\"\\\\]++|\\\\++[^\"])++)",
                    "\\b(?:mysql\\w{0,9}|mariadb[\\w-]{0,9}) [^\\n]{0,200}?(?<= )-p(" + QUOTED + "|[^\\s\\]]++)",
                    "\\bredis-cli [^\\n]{0,200}?(?<= )-a (" + QUOTED + "|[^\\s\\]]++)",
                    " (?:-u|--user) [\"']?[^\\s:]{1,64}+:([^\\s\"']++)",
                    "(?i)(?<!\\S)--[\\w-]{0,30}?(?:password|token|secret|api-?key) (?!-|is |flag |or |and )(" + QUOTED
                            + "|\\S++)",
                    "(?i)\\b(?:password|identified by) (?=\\\\*+[\"'])(" + QUOTED + ")")
            .map(Pattern::compile)
            .toList();

    private static final Pattern LABEL = Pattern.compile("(?<![\\w.-])([\\w.-]{2,80}+)\\\\*+[\"']?(=| = |: ?)(?!//)");
    private static final Pattern VALUE =
            Pattern.compile(QUOTED + "|(?:[^\\s\"',;&]++|[,;&](?![\\w.-]{1,40}=|\\s|$))++");
    private static final Pattern ENV_NAME = Pattern.compile("[A-Z][A-Z0-9_]{2,}");
    private static final Pattern SENTENCE_GOES_ON = Pattern.compile(" [a-z\"]");

    private static final Pattern TOKEN = Pattern.compile("(?<![\\w+/-])[\\w+-][\\w+/-]{19,}+=*+");
    private static final Pattern PIECE = Pattern.compile("[A-Za-z0-9]{10,}+");
    private static final Pattern WORD =
            Pattern.compile("(?=(?i:[a-z]{0,3}[aeiouy]))[A-Z]?[a-z]{3,}+|[A-Z]{5,}+(?![a-z0-9])");

    private Credentials() {}

    /** Words, digests and the names that Kubernetes makes are not random in this sense: little of a token can be spoken. */
    private static boolean isRandom(String piece) {
        boolean mixedCase = !StringUtils.isAllLowerCase(piece.replaceAll("\\d", "")) && piece.matches(".*[a-z].*");
        int spoken = WORD.matcher(piece)
                .results()
                .mapToInt(word -> word.end() - word.start())
                .sum();
        return (mixedCase || (piece.length() >= 24 && piece.matches(".*\\d.*")))
                && !piece.matches("(?i)[a-z]?[0-9a-f]++")
                && spoken * 10 < piece.length() * 6;
    }

    static void mark(String text, BitSet secret) {
        for (Pattern pattern : ALWAYS) {
            pattern.matcher(text)
                    .results()
                    .filter(found -> !text.startsWith(Redactor.MASK, found.start(1)))
                    .forEach(found -> secret.set(found.start(1), found.end(1)));
        }
        for (Matcher token = TOKEN.matcher(text); token.find(); ) {
            if (PIECE.matcher(token.group()).results().anyMatch(piece -> isRandom(piece.group()))) {
                secret.set(token.start(), token.end());
            }
        }
        Matcher label = LABEL.matcher(text);
        Matcher value = VALUE.matcher(text);
        for (int from = 0; label.find(from); ) {
            from = label.end();
            String name = label.group(1);
            boolean assigns = label.group(2).contains("=");
            boolean telling = (assigns && ENV_NAME.matcher(name).matches()) || isLabelOfSecret(name, assigns);
            if (telling
                    && value.region(from, Math.min(text.length(), from + 4096)).lookingAt()) {
                String bare = value.group().replaceAll("^[\\\\\"']++|[\\\\\"').:\\]]{1,9}$", "");
                boolean prose = !assigns
                        && isProse(
                                name,
                                value.group(),
                                text.substring(value.end(), Math.min(text.length(), value.end() + 2)));
                if (!prose && !value.group().startsWith(Redactor.MASK) && Secrecy.mayBeSecret(name, bare)) {
                    secret.set(from, value.end());
                    from = value.end();
                }
            }
        }
    }

    /** Kubernetes' own messages say "key" of a taint or a label, and put a Secret's name after "secret". */
    private static boolean isLabelOfSecret(String name, boolean assigns) {
        return Secrecy.namesSecret(name)
                && !name.matches(
                        assigns ? "[Kk]ey|.*[Pp]ullSecrets?" : "(?i)key|secrets?|.*pull-?secrets?|(?!x-).*-.*-.*");
    }

    /** Errors are chained with colons, as in "failed to fetch token: unexpected status". */
    private static boolean isProse(String name, String value, String next) {
        String word = value.replaceFirst("[:.)]$", "");
        boolean password = name.toLowerCase(Locale.ROOT).contains("pass");
        return Secrecy.isPlain(word)
                && (!password
                        || value.endsWith(":")
                        || SENTENCE_GOES_ON.matcher(next).matches());
    }
}
