package dev.unstick.rules.pod;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Strings;
import dev.unstick.diagnosis.Finding;
import dev.unstick.knowledge.FinalCause;
import dev.unstick.knowledge.Interpretation;
import dev.unstick.knowledge.Stage;
import dev.unstick.knowledge.Target;
import dev.unstick.model.ContainerView;
import dev.unstick.model.ObjectEvent;
import dev.unstick.model.Words;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.ContainerPort;
import io.fabric8.kubernetes.api.model.GRPCAction;
import io.fabric8.kubernetes.api.model.HTTPGetAction;
import io.fabric8.kubernetes.api.model.IntOrString;
import io.fabric8.kubernetes.api.model.TCPSocketAction;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * One of a container's probes that fails, and how.
 *
 * @param kind liveness, readiness or startup
 */
record ProbeFailure(Facts facts, ContainerView container, String kind) {

    private static final Pattern NO_LISTENER = Pattern.compile("(?i)connection refused|failed to connect service");
    private static final Pattern DIALLED = Pattern.compile("[\\d\\]]:(\\d{1,5})\\b");

    private static final Pattern LISTENS = Pattern.compile(
            "(?i)\\b(?:listen\\w*+|running|serving|started) (?:\\w++ ){0,3}?(?:on|at):? (?:port(?:\\(s\\))?:? |(?:\\w++://)?([\\w.]*+|\\[::1?]):)(\\d{2,5})\\b");

    /** Such a probe says that the program is not well, and nothing of why. */
    private static final Pattern OF_THE_PROGRAM = Pattern.compile(
            "probe-(?:refused|timeout|reports-unhealthy|connection-dropped|grpc-not-serving|grpc-no-connection|command-slow)|istio-proxy-not-ready|aws-node-not-ready");

    Finding addTo(Finding finding) {
        Optional<ObjectEvent> event = facts.events().stream()
                .filter(found -> found.reason().equals("Unhealthy")
                        && found.message().toLowerCase(Locale.ROOT).contains(kind + " probe")
                        && List.of("", container.name()).contains(found.container()))
                // The last failure before a kill is often only the container going away.
                .max(Comparator.comparing((ObjectEvent found) ->
                                !NO_LISTENER.matcher(found.message()).find() && found.count() > 1)
                        .thenComparing(ObjectEvent::count));
        String message = event.map(ObjectEvent::message).orElse("");
        Optional<Interpretation> said = facts.context().interpret(Stage.PROBE, message);
        Optional<Interpretation> known = said.filter(found -> !endsIn(found, FinalCause.FILE_MISSING));
        boolean unanswered = message.isEmpty() || NO_LISTENER.matcher(message).find();
        // A file that a probe looks for is one that the program makes once it is up.
        boolean early = !message.isEmpty() && (unanswered || !known.equals(said));
        boolean vague = known.filter(found -> found.failure().isEmpty()
                        && !OF_THE_PROGRAM.matcher(found.id()).matches())
                .isEmpty();
        Optional<Finding> explained = Optional.of(finding)
                .filter(own -> unanswered)
                .flatMap(own -> wrongPort(finding, message).or(() -> listensElsewhere(finding, message)))
                .or(() -> vague ? byLog(finding) : Optional.empty())
                .or(() -> early
                        ? tooEarly(finding, unanswered ? "Nothing listens yet" : "It has not passed yet")
                        : Optional.empty())
                .or(
                        () -> said.filter(found -> known.isEmpty() && kind.equals("readiness"))
                                .map(
                                        found -> finding.adding(
                                                        "The probe looks for a file that is not there, so the program has not got that far or never makes it.")
                                                .fix(
                                                        "Read its log for how far it has got. If this version makes no such file, change the probe.")));
        return explained
                .orElseGet(
                        () -> (vague ? Suspects.amongSiblings(finding, facts) : finding).meaning(known, facts::quote))
                .because(event.map(found -> Evidence.of(facts, found)));
    }

    private static boolean endsIn(Interpretation known, FinalCause cause) {
        return known.failure().filter(failure -> failure.cause() == cause).isPresent();
    }

    private Optional<Finding> byLog(Finding finding) {
        LastWords words =
                container.isRunning() ? LastWords.ofRunning(facts, container) : LastWords.ofFailed(facts, container);
        if (LaterMembers.explain(finding, facts, words.said())) {
            return Optional.of(words.quoteIn(finding));
        }
        return words.meaning()
                .filter(known -> known.isPrecise() || (kind.equals("readiness") && endsIn(known, FinalCause.WAITING)))
                .map(known -> words.explain(finding, facts, container, false));
    }

    /** Most servers log where they listen. */
    private Optional<Finding> listensElsewhere(Finding finding, String message) {
        Optional<Integer> probed = probedPort(message).filter(port -> !message.isEmpty());
        List<MatchResult> listeners = probed.stream()
                .flatMap(port -> LastWords.logOf(facts, container).stream())
                .flatMap(line -> LISTENS.matcher(line).results())
                .toList();
        List<MatchResult> atPort = listeners.stream()
                .filter(one -> probed.equals(Optional.of(Integer.valueOf(one.group(2)))))
                .toList();
        if (!atPort.isEmpty()
                && atPort.stream()
                        .allMatch(one -> new Target.Address(Strings.nullToEmpty(one.group(1)), 0).isLoopback())) {
            return Optional.of(finding.adding(
                            "Its log says that it listens on localhost only, and the probe calls the pod's address.")
                    .fix("Have the program listen on 0.0.0.0."));
        }
        return listeners.stream()
                .findFirst()
                .filter(one -> atPort.isEmpty())
                .map(one -> finding.adding("The probe asks at port " + probed.orElseThrow()
                                + ", and its log says that it listens on " + one.group(2) + ".")
                        .fix("Point the " + kind + " probe at the port that the program listens on."));
    }

    private Optional<Integer> probedPort(String message) {
        return probe().flatMap(ProbeFailure::portOf)
                .or(() -> DIALLED.matcher(message).results().findFirst().map(found -> Integer.valueOf(found.group(1))));
    }

    private Optional<Finding> wrongPort(Finding finding, String message) {
        List<Integer> declared = facts.pod().containerSpecs().stream()
                .flatMap(spec -> spec.getPorts().stream())
                .map(ContainerPort::getContainerPort)
                .toList();
        List<Integer> own = facts.pod().specOf(container).stream()
                .flatMap(spec -> spec.getPorts().stream())
                .map(ContainerPort::getContainerPort)
                .toList();
        return probedPort(message)
                .filter(port -> !own.isEmpty() && !declared.contains(port))
                .map(port -> finding.adding("The probe asks at port " + port
                                + ", which the container does not declare; it declares " + Words.some(own, 4) + ".")
                        .fix("Point the " + kind + " probe at the port that the program listens on."));
    }

    private Optional<Finding> tooEarly(Finding finding, String lead) {
        String fix = kind.equals("startup")
                ? "Raise the startup probe's failureThreshold."
                : "Add a startupProbe that allows for the slowest start, or raise initialDelaySeconds.";
        if (probe().isEmpty() && !kind.equals("readiness")) {
            return Optional.of(finding.adding(lead
                            + ". Either the probe allows too little time for the start, or it asks in the wrong place.")
                    .fix(fix + " If it never comes up, check what the probe asks."));
        }
        if (kind.equals("startup") && container.isRunning() && container.restarts() == 0) {
            return Optional.of(finding.adding(lead + ", and the probe has not run out of tries.")
                    .fix("Read its log for how far it has got, and check what the probe asks."));
        }
        boolean guarded = kind.equals("liveness")
                && facts.pod().specOf(container).map(Container::getStartupProbe).isPresent();
        return probe().filter(probe -> !kind.equals("readiness") && !guarded).map(probe -> {
            int delay = requireNonNullElse(probe.getInitialDelaySeconds(), 0);
            int allowed = delay
                    + requireNonNullElse(probe.getPeriodSeconds(), 10)
                            * requireNonNullElse(probe.getFailureThreshold(), 3);
            return finding.adding(lead + " when its " + allowed
                            + " s are up, so it probably allows too little time for the start.")
                    .because("It allows initialDelaySeconds " + delay + ", and then "
                            + requireNonNullElse(probe.getFailureThreshold(), 3) + " failures.")
                    .fix(fix);
        });
    }

    private Optional<io.fabric8.kubernetes.api.model.Probe> probe() {
        return facts.pod().specOf(container).map(spec -> switch (kind) {
            case "liveness" -> spec.getLivenessProbe();
            case "startup" -> spec.getStartupProbe();
            default -> spec.getReadinessProbe();
        });
    }

    /** A port that goes by its name is declared. */
    private static Optional<Integer> portOf(io.fabric8.kubernetes.api.model.Probe probe) {
        return Optional.ofNullable(probe.getHttpGet())
                .map(HTTPGetAction::getPort)
                .or(() -> Optional.ofNullable(probe.getTcpSocket()).map(TCPSocketAction::getPort))
                .map(IntOrString::getIntVal)
                .or(() -> Optional.ofNullable(probe.getGrpc()).map(GRPCAction::getPort));
    }
}
