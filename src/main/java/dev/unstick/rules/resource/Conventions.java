package dev.unstick.rules.resource;

import static java.util.Objects.requireNonNull;

import dev.unstick.json.Json;
import dev.unstick.model.ObjectRef;
import dev.unstick.model.Words;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;

/** What operators' statuses have in common, and where single kinds differ. {@code conventions.yaml} explains each part. */
record Conventions(
        Pattern failing,
        Pattern harmless,
        Pattern overall,
        Pattern partial,
        Pattern resting,
        Pattern finished,
        Pattern well,
        Pattern phases,
        Pattern errors,
        Pattern readiness,
        Pattern wanted,
        Pattern writes,
        List<String> unswept,
        Map<String, Habits> kinds) {

    static final Conventions KNOWN = load();

    private static final Pattern WORD_BREAK =
            Pattern.compile("(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|[^A-Za-z0-9]+");

    /** What one kind does differently. */
    record Habits(List<String> needs, List<String> ignores, List<String> writes, Map<String, String> waitsOn) {}

    private static Conventions load() {
        try (InputStream in = requireNonNull(Conventions.class.getResourceAsStream("conventions.yaml"))) {
            // A folded line of YAML leaves a space before the next alternative.
            String json = Json.write(new Load(LoadSettings.builder().build()).loadFromInputStream(in));
            return Json.read(json.replace(" |", "|"), Conventions.class);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Habits of(ObjectRef object) {
        return kinds.getOrDefault(object.qualifiedKind(), new Habits(List.of(), List.of(), List.of(), Map.of()));
    }

    boolean isFailing(String text) {
        return says(failing, text) && !says(harmless, text);
    }

    static boolean says(Pattern pattern, String text) {
        return !text.isEmpty()
                && pattern.matcher(WORD_BREAK
                                .matcher(Words.cut(text, 200))
                                .replaceAll(" ")
                                .strip()
                                .toLowerCase(Locale.ROOT))
                        .find();
    }
}
