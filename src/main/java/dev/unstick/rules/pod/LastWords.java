package dev.unstick.rules.pod;

import com.google.common.collect.Lists;
import dev.unstick.diagnosis.Finding;
import dev.unstick.diagnosis.LogUse;
import dev.unstick.diagnosis.Lookup;
import dev.unstick.knowledge.Failure;
import dev.unstick.knowledge.FinalCause;
import dev.unstick.knowledge.Interpretation;
import dev.unstick.knowledge.LogStatements;
import dev.unstick.knowledge.Stage;
import dev.unstick.model.ContainerView;
import dev.unstick.model.ObjectRef;
import dev.unstick.model.Words;
import dev.unstick.rules.failure.Launch;
import dev.unstick.rules.failure.Site;
import dev.unstick.rules.service.Dependencies;
import io.fabric8.kubernetes.api.model.ContainerStateTerminated;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a container says about why it fails, raw.
 *
 * @param isLog it comes from the log, and not from a termination message that it wrote for others to see
 * @param of the pod whose they are
 */
record LastWords(LogStatements said, boolean isLog, Facts of) {

    private static final int SHOWN = 4;

    /** Pods that are made alike and end alike have one story, so only the first of them has its log read. */
    static LastWords ofFailed(Facts facts, ContainerView container) {
        boolean off = facts.context().criteria().logs() == LogUse.OFF;
        boolean isTail = facts.pod()
                .specOf(container)
                .filter(spec -> "FallbackToLogsOnError".equals(spec.getTerminationMessagePolicy()))
                .isPresent();
        String message = container
                .lastEnd()
                .map(ContainerStateTerminated::getMessage)
                .filter(text -> !(isTail && off))
                .orElse("");
        LastWords own = new LastWords(LogStatements.of(message.lines().toList()), isTail, facts);
        if (own.meaning().filter(Interpretation::isPrecise).isPresent()) {
            return own;
        }
        Facts teller = off ? facts : firstAlike(facts, container);
        boolean ended = teller.pod().containers().stream()
                .anyMatch(other -> other.name().equals(container.name())
                        && other.terminated().isPresent());
        LastWords logged = failedRun(teller, container.name(), !ended);
        if (logged.lines().isEmpty()) {
            logged = ofLog(facts, container.name(), !container.isRunning() && ended);
        }
        return message.isBlank() || logged.meaning().isPresent() ? logged : own;
    }

    /** A dump saves a pod and its logs at different moments, so the run that failed may be in the other log. */
    private static LastWords failedRun(Facts facts, String container, boolean previous) {
        LastWords words = ofLog(facts, container, previous);
        boolean lost =
                words.lines().size() == 1 && words.lines().get(0).startsWith("unable to retrieve container logs");
        if (!lost && (facts.context().isLive() || words.meaning().isPresent())) {
            return words;
        }
        LastWords other = ofLog(facts, container, !previous);
        return lost || other.meaning().isPresent() ? other : words;
    }

    static LastWords ofRunning(Facts facts, ContainerView container) {
        return ofLog(firstAlike(facts, container), container.name(), false);
    }

    /** Of the present run, or else of the last. */
    static List<String> logOf(Facts facts, ContainerView container) {
        return facts.context().logOf(firstAlike(facts, container).ref(), container.name(), container.isInBackOff());
    }

    private static LastWords ofLog(Facts facts, String container, boolean previous) {
        return new LastWords(LogStatements.of(facts.context().logOf(facts.ref(), container, previous)), true, facts);
    }

    private static Facts firstAlike(Facts facts, ContainerView container) {
        Optional<Integer> code = container.lastEnd().map(ContainerStateTerminated::getExitCode);
        return facts.pod()
                .controller()
                .filter(owner -> facts.context().isLive() && owner.getKind().equals("ReplicaSet"))
                .map(owner ->
                        facts.context().once(List.of(LastWords.class, owner, container.name(), code), unused -> facts))
                .orElse(facts);
    }

    /** The most telling first, after the one that is understood. */
    List<String> lines() {
        return Stream.concat(understood().stream(), said.telling().stream())
                .map(LogStatements.Statement::text)
                .distinct()
                .limit(SHOWN)
                .toList();
    }

    /** A Java exception often has the error in one statement and what it was about in another. */
    Optional<Interpretation> meaning() {
        return understood()
                .flatMap(this::read)
                .map(first -> first.isPrecise()
                        ? first
                        : of.context()
                                .interpret(Stage.LOG, String.join(" ", Lists.reverse(lines())))
                                .filter(Interpretation::isPrecise)
                                .orElse(first));
    }

    private Optional<LogStatements.Statement> understood() {
        // A controller that gives up on its caches has said why in a warning.
        boolean unsynced = said.telling().stream().anyMatch(one -> ends(one, FinalCause.UNSYNCED));
        return Stream.concat(errors(), said.passing().stream().filter(one -> unsynced))
                .filter(one -> read(one).filter(Interpretation::isPrecise).isPresent())
                .findFirst()
                .or(() -> errors().filter(one -> read(one).isPresent()).findFirst());
    }

    /** A line that is logged as no error counts only if it tells of a wait, or if the program gave up right after it. */
    private Stream<LogStatements.Statement> errors() {
        boolean gaveUp = of.pod().containers().stream()
                .anyMatch(one -> !one.isRunning()
                        && new Ending(of, one)
                                .code()
                                .filter(code -> code > 0 && code < 128)
                                .isPresent());
        return said.telling().stream()
                .filter(one -> !LogStatements.isCalm(one.text())
                        || ends(one, FinalCause.WAITING)
                        || (gaveUp && one.equals(said.telling().get(0))));
    }

    private boolean ends(LogStatements.Statement statement, FinalCause cause) {
        return read(statement)
                .flatMap(Interpretation::failure)
                .filter(found -> found.cause() == cause)
                .isPresent();
    }

    private Optional<Interpretation> read(LogStatements.Statement statement) {
        return of.context().interpret(Stage.LOG, statement.whole());
    }

    /**
     * Adds the lines, what they mean, and what the cluster shows of that. Where they may be about a Service that is down,
     * or say nothing, the chain goes on to the Services that the container names.
     *
     * @param waits it is known to be waiting for something
     */
    Finding explain(Finding finding, Facts facts, ContainerView container, boolean waits) {
        Optional<Interpretation> known = meaning();
        Optional<Failure> failure = known.flatMap(Interpretation::failure);
        quoteIn(finding);
        if (LaterMembers.explain(finding, facts, said)) {
            return finding;
        }
        boolean earlier = errors().limit(1).anyMatch(last -> read(last).isEmpty());
        known.ifPresent(
                found -> finding.adding((earlier ? "Going by an error before its last: " : "") + of.quote(found.gist()))
                        .fixAs(found, of::quote));
        Site site = new Site(facts, container, finding);
        Launch launch = new Launch(site);
        if (lines().stream().limit(1).anyMatch(launch::unexpanded)
                || known.filter(found -> launch.resolve(found, String.join("\n", lines())))
                        .isPresent()
                || failure.filter(site::resolve).isPresent()) {
            return finding;
        }
        finding.because(known.map(found -> of.quote(found.detail())).filter(detail -> !detail.isEmpty()));
        if (known.filter(Interpretation::isPrecise).isEmpty()) {
            suspectPassing(finding, facts, container);
            Suspects.amongSiblings(finding, facts);
        }
        if (failure.filter(found -> !found.cause().isUnreached() && found.cause() != FinalCause.WAITING)
                .isPresent()) {
            return finding;
        }
        return waits
                ? Dependencies.ofWaiting(finding, facts, container, lines())
                : Dependencies.ofFailing(finding, facts, container, lines());
    }

    /** What the program went on from may still be why it gave up. */
    private void suspectPassing(Finding finding, Facts facts, ContainerView container) {
        String command = ObjectRef.isUnknown(container.name())
                ? ""
                : Lookup.about(
                        facts.ref(),
                        "logs",
                        facts.ref().name(),
                        "-c",
                        container.name(),
                        "--previous=" + !container.isRunning());
        said.passing().stream()
                .flatMap(one -> read(one).stream())
                .filter(Interpretation::isPrecise)
                .limit(1)
                .forEach(known -> finding.suspect(
                        facts.workload().in(facts.ref().namespace()),
                        "Earlier in its log: " + of.quote(known.gist() + " " + known.fix()),
                        command));
    }

    Finding quoteIn(Finding finding) {
        List<String> masked =
                lines().stream().map(line -> Words.cut(of.quote(line), 300)).toList();
        return isLog
                ? finding.quoting(masked)
                : finding.because(masked.stream().map(line -> "Its termination message: " + line));
    }
}
