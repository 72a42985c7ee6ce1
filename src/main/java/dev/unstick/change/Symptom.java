package dev.unstick.change;

import dev.unstick.model.ObjectRef;
import dev.unstick.model.PodView;
import dev.unstick.model.Reference;
import dev.unstick.model.Times;
import dev.unstick.rules.Subject;
import dev.unstick.rules.pod.Facts;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The fault at the end of a chain, as far as it matters to what may have brought it. */
public record Symptom(Subject subject, String cause, ObjectRef root, Instant since) {

    private static final Duration SLACK = Duration.ofMinutes(1);
    private static final Duration JUST_BEFORE = Duration.ofMinutes(30);
    private static final Duration LATELY = Duration.ofHours(24);

    /** What the program does once it runs, which any setting may bear on. */
    private static final Set<String> OF_THE_PROGRAM = Set.of(
            "CrashLooping",
            "ReadinessProbeFailing",
            "InitContainerHanging",
            "PostStartHookFailed",
            "ContainerStartFailed");

    /** For every other cause that a pod template can bring about, the fields that can. */
    private static final Map<String, Pattern> FIELDS = Stream.of(
                    "ImagePullFailed=\\.image|imagePullSecrets|serviceAccountName",
                    "ImageRunsAsRoot=\\.image$|securityContext",
                    "Unschedulable=nodeSelector|affinity|tolerations|resources|topologySpread|hostPort|volumes|priorityClass|runtimeClass",
                    "SchedulerSilent=schedulerName",
                    "ConfigMissing=env|volume",
                    "VolumeMountFailed=volume",
                    "PodsKeepFailing=sysctls|resources|[aA]pp[aA]rmor|nodeName|volumes",
                    "SandboxCreationFailed=runtimeClass|sysctls|annotations",
                    "ReadinessGateUnmet=readinessGates",
                    "ReferenceMissing=serviceAccount|priorityClass|runtimeClass",
                    "QuotaExceeded=resources",
                    "LimitRangeViolated=resources",
                    "PodSecurityViolated=securityContext|host|volumes",
                    "AdmissionDenied=.",
                    "PodCreationRefused=.")
            .map(line -> line.split("=", 2))
            .collect(Collectors.toMap(line -> line[0], line -> Pattern.compile(line[1])));

    public ObjectRef workload() {
        return subject.workload().in(subject.ref().namespace());
    }

    Optional<PodView> pod() {
        return subject instanceof Facts facts ? Optional.of(facts.pod()) : Optional.empty();
    }

    /** Whether the program fails, and nothing outside its workload is known to be why. */
    boolean isOfTheProgram() {
        return OF_THE_PROGRAM.contains(cause) && root.mayBe(workload());
    }

    /** No template mends a node, or a missing object that the earlier revision needs just as much. */
    boolean canComeOf(Release release) {
        if (subject.deleteRequestedAt().isPresent()
                || root.kind().equals("Node")
                || (release.good().refersTo(root, null) && !namesNewKey(release))) {
            return false;
        }
        Pattern bearing = FIELDS.get(cause);
        return release.change().fields().stream()
                .anyMatch(field -> !Release.isInert(field)
                        && (isOfTheProgram()
                                || (bearing != null
                                        && bearing.matcher(field.shortPath()).find())));
    }

    /** A missing key of an object that exists is the release's doing if only the new revision asks for it. */
    private boolean namesNewKey(Release release) {
        return pod().stream()
                .flatMap(pod -> Reference.allIn(pod.spec()).stream())
                .filter(reference -> reference.key() != null
                        && reference.in(root.namespace()).mayBe(root)
                        && !release.good().refersTo(root, reference.key()))
                .anyMatch(reference -> pod().orElseThrow().containers().stream()
                        .anyMatch(container -> container.waitingMessage().contains("key " + reference.key() + " ")));
    }

    /** Whether the pod was made after the change, and was well for a good while. */
    boolean hasWorkedWith(@Nullable Instant change) {
        return pod().flatMap(PodView::createdAt)
                .filter(made -> change != null && made.isAfter(change) && since.isAfter(made.plus(JUST_BEFORE)))
                .isPresent();
    }

    boolean followsClosely(@Nullable Instant change) {
        return follows(change, JUST_BEFORE);
    }

    /** A change whose time is not kept cannot be ruled out. */
    boolean mayFollow(@Nullable Instant change) {
        return change == null || follows(change, LATELY);
    }

    private boolean follows(@Nullable Instant change, Duration within) {
        return change != null
                && !since.equals(Times.UNKNOWN)
                && change.isBefore(since.plus(SLACK))
                && since.isBefore(change.plus(within));
    }
}
