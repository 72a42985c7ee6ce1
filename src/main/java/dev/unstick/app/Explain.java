package dev.unstick.app;

import dev.unstick.config.Settings;
import dev.unstick.config.Values;
import dev.unstick.diagnosis.Runbook;
import dev.unstick.json.BadInputException;
import dev.unstick.knowledge.Interpretation;
import dev.unstick.preflight.Hazard;
import dev.unstick.rules.Kinds;
import dev.unstick.signal.Redactor;
import java.util.List;
import java.util.stream.Stream;

/** What Unstick knows of a cause, a message or a few words. It needs no cluster. */
public final class Explain {

    /** A page, or the known messages that match, the best first. */
    public sealed interface Answer {}

    public record Page(String cause, Runbook runbook) implements Answer {}

    public record Messages(List<Interpretation> found) implements Answer {}

    private Explain() {}

    public static List<Page> causes() {
        return Kinds.causes().stream().map(Explain::pageOf).toList();
    }

    /** The causes' pages, and then the hazards'. */
    public static List<Page> pages() {
        return names().map(Explain::pageOf).toList();
    }

    private static Stream<String> names() {
        return Stream.concat(Kinds.causes().stream(), Hazard.Kind.names().stream());
    }

    public static Answer of(String query, Settings settings) {
        return names().filter(query::equalsIgnoreCase)
                .findFirst()
                .<Answer>map(Explain::pageOf)
                .orElseGet(() -> search(query, settings));
    }

    private static Page pageOf(String cause) {
        return new Page(cause, Runbook.of(cause).orElseThrow());
    }

    private static Messages search(String query, Settings settings) {
        List<Interpretation> found =
                settings.criteria().catalogue().search(Redactor.withoutPod().mask(query));
        if (found.isEmpty()) {
            throw query.matches("\\w+")
                    ? Values.unknown("cause", query, Kinds.causes())
                    : new BadInputException(
                            "no known message matches that; try a few of its words, or give the pod's description to replay");
        }
        return new Messages(found);
    }
}
