package dev.unstick.app;

import dev.unstick.config.Settings;
import dev.unstick.diagnosis.Verdict;
import dev.unstick.function.Application;
import dev.unstick.function.Functions;
import dev.unstick.function.Observer;
import dev.unstick.function.Router;
import dev.unstick.json.BadInputException;
import dev.unstick.judge.Examiner;
import dev.unstick.judge.LastingCauses;
import dev.unstick.kubernetes.Faults;
import dev.unstick.model.ClusterException;
import dev.unstick.model.ObjectRef;
import dev.unstick.model.Rollout;
import dev.unstick.model.Times;
import dev.unstick.report.Findings;
import dev.unstick.report.Report;
import dev.unstick.rules.resource.Readiness;
import dev.unstick.signal.Signal;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/** Waits for a rollout, and ends early with the root cause if it is stuck. It changes nothing and tells no receiver. */
public final class Wait {
    private static final Duration POLL = Duration.ofSeconds(2);
    /**
     * How the wait ended.
     *
     * @param report of what is in the way, if anything was found to be
     */
    public record Result(boolean done, String summary, Optional<Report> report) {}

    private final Listener listener;
    private final Settings given;
    private final Connection connection;
    private final Duration timeout;
    private final long deadline;
    private String said = "";
    private long nextSearch = System.nanoTime();

    public Wait(Connection connection, Listener listener, Duration timeout) {
        this.listener = listener;
        this.given = connection.settings();
        this.connection = connection;
        this.timeout = timeout;
        this.deadline = System.nanoTime() + TimeUnit.NANOSECONDS.convert(timeout);
    }

    public Result run(Target target) {
        ObjectRef name = target.resolve(connection);
        connection.use(given.with(
                "thresholds",
                LastingCauses.thresholds(given.criteria()).entrySet().stream()
                        .map(entry -> entry.getKey() + "=" + Times.show(entry.getValue()))
                        .toList()));
        try (Application application = connection.judging(new Observer() {})) {
            while (true) {
                boolean last = System.nanoTime() - deadline >= 0;
                try {
                    Optional<Result> result = look(name, application, last);
                    if (result.isPresent()) {
                        return result.get();
                    }
                } catch (ClusterException e) {
                    if (last) {
                        throw e;
                    }
                    say("Still waiting, though " + e.getMessage() + ".");
                }
                Faults.pause(Duration.ofNanos(Math.max(0, Math.min(POLL.toNanos(), deadline - System.nanoTime()))));
            }
        }
    }

    private Optional<Result> look(ObjectRef name, Application application, boolean last) {
        Selection selection = Selection.of(name, "", connection.cluster());
        Rollout rollout = Readiness.of(selection
                .object()
                .orElseThrow(() -> new BadInputException(name.label() + " has no state that Unstick reads")));
        if (rollout.stage() == Rollout.Stage.DONE
                && !Rollout.KINDS.contains(name.qualifiedKind())
                && !isClear(selection, application)) {
            rollout = new Rollout(Rollout.Stage.UNDER_WAY, "it is not yet well");
        }
        if (rollout.stage() == Rollout.Stage.DONE) {
            return Optional.of(
                    new Result(true, name.label() + " is done: " + rollout.progress() + ".", Optional.empty()));
        }
        boolean failed = rollout.stage() == Rollout.Stage.FAILED;
        if (failed || last) {
            // With the time up, whatever is in the way is the answer, however young.
            connection.use(given.with("stuck-after", List.of("0")).with("thresholds", List.of()));
            return Optional.of(explain(
                    selection,
                    (failed ? " has failed: " : " is not done after " + Times.show(timeout) + ": ")
                            + rollout.progress()));
        }
        if (rollout.stage() == Rollout.Stage.UNDER_WAY && isHeldUp(selection, application)) {
            return Optional.of(explain(selection, " is stuck: " + rollout.progress()));
        }
        say("Waiting for " + name.label() + ": " + rollout.progress() + ".");
        return Optional.empty();
    }

    /** For a kind whose status does not tell all, such as a Service. */
    private boolean isClear(Selection selection, Application application) {
        Examiner examiner = application.get(Examiner.class).watching();
        return selection.suspects(connection.settings().criteria(), connection.now()).stream()
                .allMatch(suspect ->
                        examiner.judge(Signal.of(suspect, Signal.Origin.Sweep, "Requested")) instanceof Verdict.Clear);
    }

    /** The search may take a sweep of the whole scope, so it gets no more than a fifth of the time. */
    private boolean isHeldUp(Selection selection, Application application) {
        long start = System.nanoTime();
        if (start - nextSearch < 0) {
            return false;
        }
        boolean found = !inTheWay(selection, application).objects().isEmpty();
        nextSearch = start + (System.nanoTime() - start) * (selection.hasOwnPods() ? 1 : 5);
        return found;
    }

    /** An old pod that is broken counts only where it keeps its successor from being made. */
    private Suspects inTheWay(Selection selection, Application application) {
        Set<ObjectRef> outgoing = OutgoingPods.of(selection);
        Examiner examiner = application.get(Examiner.class);
        Suspects all = Suspects.of(selection, connection, examiner);
        List<ObjectRef> stuck = all.objects().stream()
                .filter(suspect -> examiner.judge(Signal.of(suspect, Signal.Origin.Sweep, "Requested"))
                                instanceof Verdict.Stuck found
                        && !found.diagnosis().notice()
                        && found.diagnosis().explanation().chain().stream()
                                .noneMatch(link -> outgoing.contains(link.object())
                                        && !link.cause().equals("StatefulSetRevisionStuck")))
                .toList();
        return new Suspects(stuck, all.gaps());
    }

    private Result explain(Selection selection, String outcome) {
        Findings findings = new Findings(given.clusterName(), listener::found);
        Suspects suspects;
        try (Application application = connection.judging(findings);
                Router router = new Router(Functions.all(application), findings)) {
            suspects = inTheWay(selection, application);
            Scan.examine(selection, suspects.objects(), application, router, findings);
        }
        Report report = findings.report(connection.now(), null, suspects.gaps(), Map.of());
        return new Result(
                false,
                selection.name().label() + outcome,
                Optional.of(report).filter(found -> !found.groups().isEmpty()));
    }

    private void say(String line) {
        if (!line.equals(said)) {
            said = line;
            listener.tell(line);
        }
    }
}
