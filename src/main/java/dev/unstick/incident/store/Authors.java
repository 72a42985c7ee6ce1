package dev.unstick.incident.store;

import com.google.common.collect.EvictingQueue;
import dev.unstick.diagnosis.Change;
import dev.unstick.json.BadInputException;
import dev.unstick.json.Json;
import dev.unstick.kubernetes.state.Documents;
import dev.unstick.kubernetes.state.Formats;
import dev.unstick.model.ObjectRef;
import dev.unstick.signal.audit.AuditedEdit;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The latest edits that the audit stream has shown, kept in the cluster, by which a change gets its user's name. */
public final class Authors {

    private static final String NAME = "authors";
    private static final int VERSION = 1;
    private static final int MOST = 500;
    private static final int MOST_PER_OBJECT = 5;

    /** An object's times are cut to the second, and its controller answers a moment later. */
    private static final Duration SLACK = Duration.ofSeconds(2);

    /** A sweep's diagnoses share one read. */
    private static final Duration FRESH = Duration.ofSeconds(20);

    /** However many batches come, storing them takes no more of the API server than one write in this time. */
    private static final Duration PAUSE = Duration.ofSeconds(5);

    private record Stored(int version, List<AuditedEdit> edits) {}

    private final Documents documents;
    private final Clock clock;
    private List<AuditedEdit> known = List.of();
    private Instant readAt = Instant.EPOCH;
    private Instant storedAt = Instant.EPOCH;
    private final Queue<AuditedEdit> unstored = EvictingQueue.create(MOST);

    public Authors(Documents documents, Clock clock) {
        this.documents = documents;
        this.clock = clock;
    }

    public synchronized void add(List<AuditedEdit> edits) {
        unstored.addAll(edits);
        if (!clock.instant().isBefore(storedAt.plus(PAUSE))) {
            store();
        }
    }

    /** Stores the edits that have had to wait. */
    public synchronized void store() {
        if (unstored.isEmpty()) {
            return;
        }
        storedAt = clock.instant();
        known = documents.update(NAME, text -> {
            if (text.filter(json -> Formats.isNewer(json, VERSION)).isPresent()) {
                return new Documents.Change<>(null, List.<AuditedEdit>of());
            }
            Map<ObjectRef, Integer> counts = new HashMap<>();
            List<AuditedEdit> kept = Stream.concat(editsIn(text).stream(), unstored.stream())
                    .distinct()
                    .sorted(Comparator.comparing(AuditedEdit::time).reversed())
                    .filter(edit -> counts.merge(edit.object(), 1, Integer::sum) <= MOST_PER_OBJECT)
                    .limit(MOST)
                    .toList();
            return new Documents.Change<>(Json.write(new Stored(VERSION, kept)), kept);
        });
        unstored.clear();
    }

    /** Puts the user in place of the field manager, in each change of a diagnosis that exactly one user can have made. */
    public ObjectNode sign(ObjectNode diagnosis) {
        for (JsonNode json : diagnosis.path("changes")) {
            Change change = Json.read(json, Change.class);
            List<String> users = Stream.ofNullable(change.time())
                    .flatMap(time -> latest().stream()
                            .filter(edit -> edit.object().mayBe(change.object())
                                    && Duration.between(edit.time(), time).abs().compareTo(SLACK) <= 0))
                    .map(AuditedEdit::user)
                    .distinct()
                    .toList();
            if (users.size() == 1 && json instanceof ObjectNode fields) {
                fields.put("by", users.get(0));
            }
        }
        return diagnosis;
    }

    private synchronized List<AuditedEdit> latest() {
        if (clock.instant().isAfter(readAt.plus(FRESH))) {
            known = editsIn(documents.read(NAME).map(Documents.Stored::text));
            readAt = clock.instant();
        }
        return Stream.concat(known.stream(), unstored.stream()).toList();
    }

    /** Without them a change has its field manager, as it does without the audit stream. */
    private static List<AuditedEdit> editsIn(Optional<String> text) {
        try {
            return text.map(json ->
                            Formats.read(NAME, json, VERSION, Stored.class).edits())
                    .orElse(List.of());
        } catch (BadInputException e) {
            return List.of();
        }
    }
}
