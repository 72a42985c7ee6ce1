package dev.unstick.rules.workload;

import static java.util.Objects.requireNonNullElse;

import dev.unstick.diagnosis.Finding;
import dev.unstick.diagnosis.Probe;
import dev.unstick.knowledge.Stage;
import dev.unstick.model.ObjectEvent;
import dev.unstick.model.Times;
import dev.unstick.model.WorkloadView;
import dev.unstick.rules.Context;
import dev.unstick.rules.pod.Triage;
import dev.unstick.signal.Refusals;
import dev.unstick.signal.Rejection;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Why a controller's pods are not being made.
 *
 * @param message raw, and empty where only the fact is on record
 * @param source where it was read, to start a sentence
 */
record CreationRefusal(WorkloadView maker, String message, Instant since, String source) {

    private static final String DRY_RUN = "A dry run of its next pod is refused";

    /** These may depend on who asks, or are not about the pod at all, so a dry run by somebody else settles nothing. */
    private static final Pattern BEYOND_A_DRY_RUN = Pattern.compile(
            "denied (the )?request|security context constraint|PodSecurity|(?i:create claim)|new replica set|Error creating job");

    /** Conditions and Events say what the controller met, and a dry run says whether it still would. */
    static Optional<CreationRefusal> of(WorkloadView maker, Context context) {
        Optional<CreationRefusal> recorded = recorded(maker, context);
        Instant since =
                recorded.map(CreationRefusal::since).or(maker::changedAt).orElse(Times.UNKNOWN);
        if (recorded.filter(known -> BEYOND_A_DRY_RUN.matcher(known.message).find())
                        .isPresent()
                || (recorded.isEmpty() && context.now().isBefore(since.plus(Triage.SETTLE)))) {
            return recorded;
        }
        Probe probe = maker.nextPod().map(context::probeCreate).orElseGet(Probe.NotRun::new);
        if (probe instanceof Probe.Refused refused) {
            return Optional.of(ofDryRun(maker, refused.rejection(), since));
        }
        return probe instanceof Probe.Accepted ? Optional.empty() : recorded;
    }

    static CreationRefusal ofDryRun(WorkloadView maker, Rejection answer, Instant since) {
        return new CreationRefusal(maker, requireNonNullElse(answer.message(), ""), since, DRY_RUN);
    }

    private static Optional<CreationRefusal> recorded(WorkloadView maker, Context context) {
        String name = maker.ref().kind() + " " + maker.ref().name();
        Optional<CreationRefusal> condition = maker.failure()
                .filter(found -> !found.path("reason").asString("").equals("FailedDelete"))
                .map(found -> new CreationRefusal(
                        maker,
                        found.path("message").asString(""),
                        Times.parse(found.path("lastTransitionTime").asString(""))
                                .orElse(Times.UNKNOWN),
                        name + " reports"));
        if (condition.filter(found -> !found.message.isEmpty()).isPresent()) {
            return condition;
        }
        Instant lastSuccess = context.lastEvent(maker.object(), "SuccessfulCreate")
                .filter(event -> !event.message().contains("Claim"))
                .map(ObjectEvent::last)
                .orElse(Instant.MIN);
        List<ObjectEvent> failures = context.eventsOf(maker.ref()).items().stream()
                .filter(event -> event.reason().matches("FailedCreate|ReplicaSetCreateError")
                        && event.object().mayBe(maker.ref())
                        && (condition.isPresent() || !event.last().isBefore(lastSuccess)))
                .toList();
        // The message holds each new pod's name, so one refusal makes many Events.
        Instant since = Times.later(
                lastSuccess, failures.stream().map(ObjectEvent::first).reduce(Instant.MAX, Times::earlier));
        return failures.stream()
                .max(Comparator.comparing(ObjectEvent::last)
                        .thenComparing(event -> event.message().contains("Claim")))
                .map(event -> new CreationRefusal(
                        maker,
                        event.message(),
                        since,
                        event.count() == 0 || maker.ref().lacksName()
                                ? event.source()
                                : "Event FailedCreate of " + name))
                .or(() -> condition);
    }

    Rejection rejection() {
        return Refusals.read(since, Rejection.Write.Update, "", 0, message);
    }

    String quote(String text) {
        return Fleet.redactorOf(maker).clean(text);
    }

    /** @param why follows "Its pods are not created: " */
    Finding finding(String why) {
        return new Finding(
                        since,
                        (source.equals(DRY_RUN) && maker.podsDue() == 0
                                        ? "A new pod would not be created: "
                                        : "Its pods are not created: ")
                                + why)
                .because(Optional.of(message).filter(text -> !text.isEmpty()).map(text -> source + ": " + quote(text)));
    }

    /** The same, with what the catalogue knows of the message. */
    Finding explained(String why, Context context) {
        return finding(why).meaning(context.interpret(Stage.ADMISSION, message), this::quote);
    }

    Optional<MatchResult> find(Pattern pattern) {
        return pattern.matcher(message).results().findFirst();
    }
}
