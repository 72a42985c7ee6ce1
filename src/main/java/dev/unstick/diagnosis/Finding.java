package dev.unstick.diagnosis;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a rule found. The rule fills it in and hands it over; nothing changes it after that. */
public final class Finding {

    private final String cause;
    private final Instant since;
    private final String summary;
    private final List<String> evidence = new ArrayList<>();
    private final List<Culprit> suspects = new ArrayList<>();
    private final Map<String, String> values = new HashMap<>();
    private Severity severity;
    private boolean atOnce;
    private @Nullable Culprit culprit;
    private @Nullable Remedy remedy;
    private @Nullable String runbook;

    /** @param since when the wait for the cause's threshold starts */
    public Finding(Cause cause, Instant since, String summary) {
        this(cause.name(), cause.severity(), since, summary);
    }

    public Finding(String cause, Severity severity, Instant since, String summary) {
        this.cause = cause;
        this.severity = severity;
        this.since = since;
        this.summary = summary;
    }

    /** The evidence is proof, so there is no threshold to wait for. */
    public Finding atOnce() {
        atOnce = true;
        return this;
    }

    public Finding because(String fact) {
        evidence.add(fact);
        return this;
    }

    public Finding because(Optional<String> fact) {
        fact.ifPresent(evidence::add);
        return this;
    }

    public Finding because(Stream<String> facts) {
        facts.limit(12).forEach(evidence::add);
        return this;
    }

    public Finding blame(String kind, String name) {
        culprit = new Culprit(kind, name);
        return this;
    }

    /** One of several that may be the culprit. */
    public Finding suspect(String kind, String name) {
        suspects.add(new Culprit(kind, name));
        return this;
    }

    /** The remedy that would help. Whether it is safe is for the guards to say. */
    public Finding helpedBy(Remedy helpful) {
        remedy = helpful;
        return this;
    }

    /** Fills a placeholder in the runbook's commands. */
    public Finding fill(String placeholder, String value) {
        values.put(placeholder, value);
        return this;
    }

    public Finding rated(Severity level) {
        severity = level;
        return this;
    }

    public Finding explainedAt(@Nullable String link) {
        runbook = link;
        return this;
    }

    public String cause() {
        return cause;
    }

    public Instant since() {
        return since;
    }

    public String summary() {
        return summary;
    }

    public List<String> evidence() {
        return List.copyOf(evidence);
    }

    public List<Culprit> suspects() {
        return List.copyOf(suspects);
    }

    public Map<String, String> values() {
        return Map.copyOf(values);
    }

    public Severity severity() {
        return severity;
    }

    public boolean isAtOnce() {
        return atOnce;
    }

    public @Nullable Culprit culprit() {
        return culprit;
    }

    public Optional<Remedy> remedy() {
        return Optional.ofNullable(remedy);
    }

    public @Nullable String runbook() {
        return runbook;
    }
}
