package dev.unstick.app;

import dev.unstick.config.Settings;
import dev.unstick.diagnosis.Cluster;
import dev.unstick.diagnosis.Diagnosis;
import dev.unstick.diagnosis.Link;
import dev.unstick.diagnosis.Verdict;
import dev.unstick.json.Json;
import dev.unstick.judge.Examination;
import dev.unstick.judge.Examiner;
import dev.unstick.kubernetes.read.CachedCluster;
import dev.unstick.model.Gap;
import dev.unstick.model.ObjectRef;
import dev.unstick.plan.Step;
import dev.unstick.rules.Kinds;
import dev.unstick.rules.Survey;
import dev.unstick.rules.admission.WebhookAnalyzer;
import dev.unstick.signal.Signal;
import io.fabric8.kubernetes.api.model.HasMetadata;
import java.util.List;
import java.util.stream.Stream;

/**
 * What deserves a verdict when somebody names one object: itself, its pods and, for a kind that runs no pods of its own,
 * whatever is stuck that it owns or holds up.
 *
 * @param gaps what kept the search for those from being whole
 */
record Suspects(List<ObjectRef> objects, List<Gap> gaps) {
    private static final int MOST_OWNERS = 5;

    static Suspects of(Selection selection, Connection connection, Examiner examiner) {
        Settings settings = connection.settings();
        List<ObjectRef> own = selection.suspects(settings.criteria(), connection.now());
        if (selection.hasOwnPods()) {
            return new Suspects(own, List.of());
        }
        Cluster view = new CachedCluster(connection.cluster());
        Survey.Result found = Kinds.survey(view, settings.criteria(), settings.scope(), connection.now());
        Examiner judge = examiner.sharing(view);
        List<ObjectRef> names = namesOf(selection);
        Stream<ObjectRef> concerned = found.suspects().keySet().stream()
                .filter(suspect -> own.stream().noneMatch(suspect::mayBe))
                .filter(suspect -> involved(judge.examine(Signal.of(suspect, Signal.Origin.Sweep, "Requested")), view)
                        .anyMatch(object -> names.stream().anyMatch(object::mayBe)));
        return new Suspects(
                Stream.concat(own.stream(), concerned).toList(),
                Stream.concat(
                                Stream.ofNullable(found.failure()).map(why -> Gap.of("what it holds up", why)),
                                found.gaps().stream().filter(Gap::isDoubt))
                        .toList());
    }

    /** A refusal names a webhook, and not its configuration. */
    private static List<ObjectRef> namesOf(Selection selection) {
        Stream<ObjectRef> webhooks = selection.object().stream()
                .filter(object -> object.getKind().endsWith("WebhookConfiguration"))
                .flatMap(object ->
                        Json.MAPPER.valueToTree(object).path("webhooks").valueStream())
                .map(webhook -> WebhookAnalyzer.ref(webhook.path("name").asString("")));
        return Stream.concat(Stream.of(selection.name()), webhooks).toList();
    }

    private static Stream<ObjectRef> involved(Examination found, Cluster view) {
        if (!(found.verdict() instanceof Verdict.Stuck stuck) || found.subject() == null) {
            return Stream.empty();
        }
        Diagnosis diagnosis = stuck.diagnosis();
        return Stream.of(
                        Stream.of(diagnosis.root()),
                        diagnosis.explanation().chain().stream().map(Link::object),
                        found.plans().stream()
                                .flatMap(plan -> plan.steps().stream())
                                .map(Step::target),
                        ownersOf(found.subject().object(), view, MOST_OWNERS))
                .flatMap(objects -> objects);
    }

    private static Stream<ObjectRef> ownersOf(HasMetadata object, Cluster view, int depth) {
        return object.getMetadata().getOwnerReferences().stream()
                .filter(owner -> depth > 0)
                .map(owner -> ObjectRef.of(owner, ObjectRef.of(object).namespace()))
                .flatMap(owner -> view.get(owner).found().stream())
                .flatMap(owner -> Stream.concat(Stream.of(ObjectRef.of(owner)), ownersOf(owner, view, depth - 1)));
    }
}
