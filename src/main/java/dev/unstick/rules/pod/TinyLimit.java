package dev.unstick.rules.pod;

import dev.unstick.diagnosis.Finding;
import dev.unstick.knowledge.FinalCause;
import dev.unstick.knowledge.Interpretation;
import dev.unstick.model.Amounts;
import dev.unstick.model.PodView;
import io.fabric8.kubernetes.api.model.Quantity;
import java.math.BigDecimal;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A memory limit in which no process can start. It also sizes the pod's in-memory volumes, so it shows as a full disk as
 * often as it does as a kill.
 */
public record TinyLimit(String container, Quantity limit) {
    private static final BigDecimal LEAST = BigDecimal.valueOf(1 << 20);

    public static boolean isTiny(Quantity amount) {
        return Amounts.of(amount).signum() > 0 && Amounts.of(amount).compareTo(LEAST) < 0;
    }

    /** Empty where the error has an explanation of its own. */
    static Optional<TinyLimit> behind(Optional<Interpretation> known, PodView pod) {
        boolean fits = known.stream()
                .allMatch(found -> found.id().matches("memory-limit-too-low|init-killed-early")
                        || found.failure()
                                .filter(failure -> failure.cause() == FinalCause.DISK_FULL)
                                .isPresent());
        return pod.containerSpecs().stream()
                .filter(spec -> fits && spec.getResources() != null)
                .flatMap(spec -> Stream.ofNullable(
                                spec.getResources().getLimits().get("memory"))
                        .filter(TinyLimit::isTiny)
                        .map(limit -> new TinyLimit(spec.getName(), limit)))
                .findFirst();
    }

    Finding addTo(Finding finding) {
        return finding.adding("Container " + container + " has the memory limit " + limit + ", which is "
                        + (limit.getFormat().equals("m") ? "that many thousandths of a byte." : "less than 1Mi.")
                        + " No process starts in that, and the pod's in-memory volumes are no larger.")
                .fix("Write the memory limit with Mi or Gi.")
                .blamePart("Container", container)
                .involving(this);
    }
}
