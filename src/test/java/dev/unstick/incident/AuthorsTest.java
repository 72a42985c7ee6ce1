package dev.unstick.incident;

import static org.assertj.core.api.Assertions.assertThat;

import dev.unstick.diagnosis.Change;
import dev.unstick.incident.store.Authors;
import dev.unstick.json.Json;
import dev.unstick.kubernetes.state.MemoryDocuments;
import dev.unstick.model.ObjectRef;
import dev.unstick.signal.audit.AuditedEdit;
import dev.unstick.testing.MovingClock;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class AuthorsTest {
    private static final ObjectRef WEB = ObjectRef.of("Deployment", "shop", "web");
    private final MemoryDocuments documents = new MemoryDocuments();
    private final MovingClock clock = new MovingClock();
    private final Authors authors = new Authors(documents, clock);

    private String authorBy(Authors asked) {
        ObjectNode diagnosis = Json.object();
        diagnosis
                .putArray("changes")
                .add(Json.MAPPER.<JsonNode>valueToTree(Change.of(WEB, clock.instant(), "kubectl-set", List.of())));
        return asked.sign(diagnosis).at("/changes/0/by").asString();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"{\"version\":2,\"edits\":[]} | 1 | kubectl-set", "{\"vers | 2 | operator"})
    void aNewerFormatIsLeftAloneAndACorruptOneIsStartedAfresh(String stored, String version, String author) {
        documents.write("authors", stored, null);

        authors.add(List.of(new AuditedEdit(WEB, clock.instant(), "operator")));

        assertThat(documents.read("authors").orElseThrow().version()).isEqualTo(version);
        assertThat(authorBy(authors)).isEqualTo(author);
    }

    @Test
    void aFloodOfBatchesIsOneWriteAndWhatWaitsIsStillUsedAndThenStored() {
        for (int i = 0; i < 1000; i++) {
            authors.add(List.of(new AuditedEdit(
                    ObjectRef.of("Service", "shop", "s" + i), clock.instant().minusSeconds(9), "ci")));
        }
        authors.add(List.of(new AuditedEdit(WEB, clock.instant(), "operator")));

        assertThat(documents.read("authors").orElseThrow().version()).isEqualTo("1");
        assertThat(authorBy(authors)).isEqualTo("operator");
        assertThat(authorBy(new Authors(documents, clock))).isEqualTo("kubectl-set");
        authors.store();
        assertThat(authorBy(new Authors(documents, clock))).isEqualTo("operator");
    }
}
