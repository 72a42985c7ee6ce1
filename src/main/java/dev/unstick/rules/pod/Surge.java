package dev.unstick.rules.pod;

import dev.unstick.diagnosis.Finding;
import dev.unstick.model.Amounts;
import dev.unstick.model.PodView;
import dev.unstick.model.Pods;
import dev.unstick.model.Selectors;
import dev.unstick.model.WorkloadView;
import dev.unstick.rules.node.Fit;
import dev.unstick.rules.node.Obstacle;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.apps.ReplicaSet;
import java.math.BigDecimal;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.Strings;
import org.apache.commons.lang3.math.NumberUtils;
import tools.jackson.databind.JsonNode;

/**
 * A rolling update that may stop no old pod before a new one is Ready, and whose new pod has no place until one stops.
 *
 * @param replicas how many the Deployment wants
 */
public record Surge(Deployment deployment, int replicas) {
    private static final String REVISION = "deployment.kubernetes.io/revision";

    static Optional<Surge> against(Fit fit, Facts facts) {
        return facts.owners()
                .of(Deployment.class)
                .filter(deployment -> isOfNewest(deployment, facts))
                .map(deployment -> new Surge(
                        deployment,
                        new WorkloadView(deployment).spec().path("replicas").asInt(1)))
                .filter(Surge::sparesNone)
                .filter(surge -> surge.oldPods(facts)
                        .anyMatch(old -> fit.obstacles().stream()
                                .allMatch(obstacle -> goesWith(obstacle, old, fit, facts.pod()))));
    }

    private static boolean isOfNewest(Deployment deployment, Facts facts) {
        return facts.owners()
                .of(ReplicaSet.class)
                .map(set -> set.getMetadata().getAnnotations().get(REVISION))
                .filter(revision -> revision.equals(
                        deployment.getMetadata().getAnnotations().get(REVISION)))
                .isPresent();
    }

    /** A share is rounded down. */
    private boolean sparesNone() {
        JsonNode strategy = new WorkloadView(deployment).spec().path("strategy");
        String most = strategy.at("/rollingUpdate/maxUnavailable").asString("25%");
        long amount = NumberUtils.toLong(Strings.CS.removeEnd(most, "%"), 1);
        return !strategy.path("type").asString("").equals("Recreate")
                && (most.endsWith("%") ? amount * replicas < 100 : amount == 0);
    }

    private Stream<PodView> oldPods(Facts facts) {
        return Selectors.of(deployment).stream()
                .flatMap(selector ->
                        Pods.matching(
                                facts.ref().namespace(),
                                selector,
                                facts.context().nextLink())
                                .items()
                                .stream())
                .filter(pod -> pod.isReady()
                        && !pod.isTerminating()
                        && !pod.controller().equals(facts.pod().controller()));
    }

    private static boolean goesWith(Obstacle obstacle, PodView old, Fit fit, PodView waiting) {
        return switch (obstacle.kind()) {
            case ANTI_AFFINITY, HOST_PORT ->
                obstacle.holder() != null && old.ref().mayBe(obstacle.holder());
            case RESOURCE ->
                old.node().equals(Optional.of(fit.name()))
                        && obstacle.room().add(requestOf(old, obstacle)).compareTo(requestOf(waiting, obstacle)) >= 0;
            default -> false;
        };
    }

    private static BigDecimal requestOf(PodView pod, Obstacle obstacle) {
        return Amounts.requestsOf(pod.spec()).getOrDefault(obstacle.what(), BigDecimal.ZERO);
    }

    Finding addTo(Finding finding) {
        return finding.adding(
                        "This is a deadlock: an old pod has that place, and the rolling update stops none until a new one is Ready.")
                .fix(
                        "Give the Deployment maxUnavailable 1, so that an old pod stops first, or add a node for the extra pod.")
                .involving(this);
    }
}
