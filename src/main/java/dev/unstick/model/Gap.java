package dev.unstick.model;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Something that should have been read, tried or followed, and could not be. Events carry it as one string,
 * {@code what (why)}.
 *
 * @param detail what follows the reason's own words
 */
public record Gap(String what, Reason reason, String detail) implements Comparable<Gap> {

    /** Why there is a gap. */
    public enum Reason {
        FORBIDDEN("this user may not read them"),
        UNREADABLE("it cannot be read"),
        NOT_FOLLOWED("the chain cannot be followed to it"),
        TOO_FAR("the chain is too long to follow"),
        UNREADY("shown as not ready, and the input does not say why; the pods and Events would"),
        NO_SECRETS("this user may not list Secrets"),
        OTHER("");

        private final String words;

        Reason(String words) {
            this.words = words;
        }
    }

    public static Gap forbidden(String plural) {
        return new Gap(plural, Reason.FORBIDDEN, "");
    }

    /** For a kind that the shipped roles cannot know of, it gives the rule that is lacking. */
    public static Gap forbidden(Resource<?> kind) {
        return kind.ref("", "").hasImpliedGroup()
                ? forbidden(kind.plural())
                : new Gap(kind.qualifiedPlural(), Reason.FORBIDDEN, ruleFor(List.of(kind)));
    }

    /** One gap for many, so that a cluster's hundred custom kinds do not bury the rest. */
    public static Gap forbidden(List<? extends Resource<?>> kinds) {
        return kinds.size() == 1
                ? forbidden(kinds.get(0))
                : new Gap(Words.count(kinds.size(), "custom kind"), Reason.FORBIDDEN, ruleFor(kinds));
    }

    private static String ruleFor(List<? extends Resource<?>> kinds) {
        return "; that takes the RBAC rule {apiGroups: [%s], resources: [%s], verbs: [get, list]}"
                .formatted(
                        Words.some(
                                kinds.stream()
                                        .map(Resource::group)
                                        .distinct()
                                        .sorted()
                                        .toList(),
                                12),
                        kinds.size() == 1 ? kinds.get(0).plural() : "'*'");
    }

    public static Gap at(ObjectRef object, Reason reason) {
        return new Gap(object.toString(), reason, "");
    }

    /** The reason is empty where what was missed says it all. */
    public static Gap of(String what, String why) {
        Reason reason = Arrays.stream(Reason.values())
                .filter(known -> why.startsWith(known.words))
                .findFirst()
                .orElseThrow();
        return new Gap(what, reason, why.substring(reason.words.length()));
    }

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    static Gap decode(String text) {
        int open = text.indexOf(" (");
        return open < 0 || !text.endsWith(")")
                ? of(text, "")
                : of(text.substring(0, open), text.substring(open + 2, text.length() - 1));
    }

    public static String join(List<Gap> gaps) {
        return gaps.stream().map(Gap::toString).collect(Collectors.joining("; "));
    }

    /** Whether it fails a run that wants an all-clear. Listing Secrets is a right that no pipeline should need for that. */
    public boolean isDoubt() {
        return reason != Reason.NO_SECRETS;
    }

    public String why() {
        return reason.words + detail;
    }

    @Override
    public int compareTo(Gap other) {
        return toString().compareTo(other.toString());
    }

    @JsonValue
    @Override
    public String toString() {
        return why().isEmpty() ? what : what + " (" + why() + ")";
    }
}
