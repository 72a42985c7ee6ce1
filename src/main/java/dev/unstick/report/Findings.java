package dev.unstick.report;

import dev.unstick.diagnosis.Diagnosis;
import dev.unstick.diagnosis.Verdict;
import dev.unstick.event.Types;
import dev.unstick.event.Wire;
import dev.unstick.function.Observer;
import dev.unstick.incident.SweepReport;
import dev.unstick.incident.state.IncidentKey;
import dev.unstick.json.BadInputException;
import dev.unstick.kubernetes.Faults;
import dev.unstick.model.ClusterException;
import dev.unstick.model.Gap;
import dev.unstick.model.ObjectRef;
import dev.unstick.model.Times;
import dev.unstick.model.Words;
import dev.unstick.repair.Remediation;
import io.cloudevents.CloudEvent;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Collects the events of one run into a report. */
public final class Findings implements Observer {

    private final String cluster;
    private final Map<ObjectRef, Report.Line> lines = new HashMap<>();
    private final List<Report.Line> notices = new ArrayList<>();
    private final Map<String, Instant> resolved = new HashMap<>();
    private final Set<String> halts = new LinkedHashSet<>();
    private final List<String> failures = new ArrayList<>();
    private final Consumer<CloudEvent> results;
    private final Set<String> shown = new HashSet<>();
    private final Map<ObjectRef, Verdict> undecided = new LinkedHashMap<>();
    private @Nullable SweepReport sweep;

    /** @param results hears each event that {@code --output json} prints, one at a time */
    public Findings(String cluster, Consumer<CloudEvent> results) {
        this.cluster = cluster;
        this.results = results;
    }

    @Override
    public synchronized void emitted(CloudEvent event) {
        Instant at = Optional.ofNullable(event.getTime())
                .map(OffsetDateTime::toInstant)
                .orElse(Times.UNKNOWN);
        // A pod that a stream pointed at is judged again by the sweep, and the same answer is shown once.
        if (Types.RESULTS.contains(event.getType()) && !shown.add(event.getId())) {
            return;
        }
        switch (event.getType()) {
            case Types.JUDGED -> note(Wire.dataOf(event, Verdict.class));
            case Types.DIAGNOSED, Types.OBJECT_DIAGNOSED -> {
                Diagnosis diagnosis = Wire.dataOf(event, Diagnosis.class);
                Report.Line line = new Report.Line(diagnosis, at, null, null);
                if (diagnosis.notice()) {
                    notices.add(line);
                } else {
                    lines.put(diagnosis.object(), line);
                }
            }
            case Types.REMEDIATION -> add(Wire.dataOf(event, Remediation.class), at);
            case Types.RESOLVED -> resolved.put(Wire.dataOf(event).path("key").asString(""), at);
            case Types.SWEEP_COMPLETED -> sweep = Wire.dataOf(event, SweepReport.class);
            default -> {}
        }
        if (Types.RESULTS.contains(event.getType())) {
            results.accept(event);
        }
    }

    private void note(Verdict verdict) {
        if (!(verdict instanceof Verdict.Clear) && !lines.containsKey(verdict.object())) {
            undecided.put(verdict.object(), verdict);
        }
    }

    private void add(Remediation remediation, Instant at) {
        Report.Line known = lines.get(remediation.pod());
        Diagnosis diagnosis =
                remediation.diagnosis() != null || known == null ? remediation.diagnosis() : known.diagnosis();
        if (diagnosis != null) {
            Instant freedAt = remediation.outcome() == Remediation.Outcome.Applied ? at : null;
            lines.put(
                    remediation.pod(),
                    new Report.Line(diagnosis, known == null ? at : known.diagnosedAt(), remediation, freedAt));
        }
        Optional.ofNullable(remediation.halt()).ifPresent(halt -> halts.add(halt.reason()));
    }

    @Override
    public synchronized void failed(CloudEvent event, RuntimeException why) {
        boolean expected = why instanceof ClusterException || why instanceof BadInputException;
        failures.add(event.getSubject() + ": " + (expected ? why.getMessage() : Faults.describeBug(why)));
    }

    /** What left an object, or a whole kind, without a verdict. */
    private List<Gap> unjudged() {
        return Stream.concat(
                        Stream.ofNullable(sweep).flatMap(report -> report.unchecked().stream()),
                        undecided.values().stream()
                                .flatMap(verdict -> verdict instanceof Verdict.Unknown unknown
                                        ? unknown.gaps().stream()
                                        : Stream.empty())
                                .sorted())
                .toList();
    }

    /** What kept the run from doing all its work. */
    private List<String> failures() {
        return Stream.concat(
                        Stream.ofNullable(sweep).map(SweepReport::failure).filter(Objects::nonNull), failures.stream())
                .toList();
    }

    /**
     * The report of the run so far.
     *
     * @param clock where {@code now} came from, for a replay
     * @param gaps what else could not be checked
     * @param freedAt when the recording shows that a pod came free
     */
    public synchronized Report report(
            Instant now, @Nullable String clock, List<Gap> gaps, Map<ObjectRef, Instant> freedAt) {
        Map<String, List<Report.Line>> byKey = Stream.concat(lines.values().stream(), notices.stream())
                .sorted(Comparator.comparing(line -> line.diagnosis().object().toString()
                        + line.diagnosis().object().uid()))
                .map(line -> line.freedBy(Optional.ofNullable(
                                freedAt.get(line.diagnosis().object()))
                        .filter(at -> !line.diagnosis().notice()
                                && !line.diagnosis().since().isAfter(at))
                        .or(() -> Optional.ofNullable(resolved.get(keyOf(line)))
                                .filter(at -> !at.isBefore(line.diagnosedAt())))))
                .collect(Collectors.groupingBy(
                        line -> IncidentKey.groupOf(cluster, line.diagnosis()), TreeMap::new, Collectors.toList()));
        List<Report.Group> groups = byKey.values().stream()
                .map(Report.Group::new)
                .sorted(Comparator.comparing(Report.Group::isOver)
                        .thenComparing(Report.Group::severity, Comparator.reverseOrder())
                        .thenComparing(group -> -group.lines().size())
                        .thenComparing(group -> keyOf(group.lines().get(0))))
                .toList();
        List<Gap> unchecked = Stream.of(
                        lines.values().stream()
                                .flatMap(line -> line.diagnosis().unchecked().stream())
                                .sorted(),
                        unjudged().stream(),
                        failures.isEmpty()
                                ? Stream.<Gap>empty()
                                : Stream.of(Gap.of(Words.count(failures.size(), "object"), "see the errors")),
                        gaps.stream().filter(gap -> gap.reason() != Gap.Reason.UNREADY || groups.isEmpty()),
                        Stream.of(Gap.of("any pod", "the input holds none"))
                                .filter(gap -> clock != null && groups.isEmpty() && sweep != null && sweep.pods() == 0))
                .flatMap(items -> items)
                .distinct()
                .toList();
        return new Report(
                cluster,
                now,
                clock,
                groups,
                List.copyOf(halts),
                sweep == null ? 0 : sweep.pods(),
                (sweep == null ? 0 : sweep.tooYoung())
                        + (int) undecided.values().stream()
                                .filter(Verdict.TooYoung.class::isInstance)
                                .count(),
                unchecked);
    }

    /** The report, with what keeps it from being an all-clear. */
    public synchronized Outcome outcome(Report report) {
        // What a diagnosis could not check leaves no doubt that its object is stuck.
        Set<Gap> details = report.lines()
                .flatMap(line -> line.diagnosis().unchecked().stream())
                .collect(Collectors.toCollection(HashSet::new));
        unjudged().forEach(details::remove);
        return new Outcome(
                report,
                failures(),
                report.unchecked().stream()
                        .filter(gap -> gap.isDoubt() && !details.contains(gap))
                        .toList());
    }

    private String keyOf(Report.Line line) {
        return IncidentKey.of(cluster, line.diagnosis());
    }
}
