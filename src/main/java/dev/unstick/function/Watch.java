package dev.unstick.function;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.unstick.diagnosis.Diagnoser;
import dev.unstick.diagnosis.Triage;
import dev.unstick.event.Types;
import dev.unstick.event.Wire;
import dev.unstick.json.JsonSlice;
import dev.unstick.pod.PodEvent;
import dev.unstick.pod.PodRef;
import dev.unstick.pod.PodView;
import dev.unstick.signal.PhaseHistory;
import dev.unstick.signal.Regression;
import dev.unstick.signal.Signal;
import io.cloudevents.CloudEvent;
import io.fabric8.kubernetes.api.model.Pod;
import java.time.Clock;
import java.time.Duration;
import java.util.Optional;

/** Decides, without an API call, whether a change that an ApiServerSource saw is worth a look. */
final class Watch {

    private final Diagnoser diagnoser;
    private final Duration threshold;
    private final Clock clock;

    /** The source sends no old state. Forgetting one loses nothing that the kubelet's audited patch does not show. */
    private final Cache<String, PhaseHistory> phases =
            Caffeine.newBuilder().maximumSize(20_000).build();

    Watch(Diagnoser diagnoser, Duration threshold, Clock clock) {
        this.diagnoser = diagnoser;
        this.threshold = threshold;
        this.clock = clock;
    }

    Optional<Signal> signalOf(CloudEvent event, boolean replayed) {
        JsonSlice object = Wire.dataOf(event);
        boolean deleted = event.getType().endsWith(".delete");
        if (event.getType().startsWith(Types.WATCHED_REFERENCE)) {
            PodRef pod = new PodRef(
                    object.get("namespace").text(), object.get("name").text(), null);
            return object.get("kind").is("Pod") && !deleted ? look(pod, "Changed") : Optional.empty();
        }
        if (object.get("kind").is("Event") && !deleted) {
            return PodEvent.of(PodEvent.toCore(object))
                    .filter(note -> note.isWarning() && !note.reason().equals("Unhealthy"))
                    .filter(note -> !clock.instant().isBefore(note.first().plus(threshold)))
                    .flatMap(note ->
                            look(new PodRef(note.pod().namespace(), note.pod().name(), null), note.reason()));
        }
        if (!object.get("kind").is("Pod")) {
            return Optional.empty();
        }
        PodView pod = new PodView(object.as(Pod.class));
        Optional<Regression> regression = replayed ? Optional.empty() : regressionOf(pod, object);
        if (regression.isPresent()) {
            return Optional.of(Signal.of(pod.ref(), Signal.Origin.Watch, regression.get()));
        }
        return !deleted && diagnoser.triage(pod, clock.instant()) == Triage.SUSPECT
                ? look(pod.ref(), "Changed")
                : Optional.empty();
    }

    private Optional<Regression> regressionOf(PodView pod, JsonSlice object) {
        return Optional.ofNullable(pod.ref().uid())
                .map(uid -> phases.get(uid, unused -> new PhaseHistory()))
                .flatMap(history -> {
                    history.add(
                            pod.phase(),
                            object.get("metadata").get("resourceVersion").number(0),
                            clock.instant());
                    return history.regression()
                            .filter(found -> found.to().equals(pod.phase())
                                    || pod.phase().equals(found.from()));
                });
    }

    private static Optional<Signal> look(PodRef pod, String reason) {
        return Optional.of(Signal.of(pod, Signal.Origin.Watch, reason));
    }
}
