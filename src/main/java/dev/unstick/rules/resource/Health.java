package dev.unstick.rules.resource;

import static dev.unstick.rules.resource.Conventions.KNOWN;
import static dev.unstick.rules.resource.Conventions.says;

import dev.unstick.model.ObjectRef;
import dev.unstick.model.Times;
import java.time.Instant;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Reads the status of an object of any kind by the conventions. It needs no more than metadata and status. */
final class Health {
    private final JsonNode object;
    private final JsonNode status;
    private final Conventions.Habits habits;
    private final List<JsonNode> conditions;

    Health(ObjectRef ref, JsonNode object) {
        this.object = object;
        this.status = object.path("status");
        this.habits = KNOWN.of(ref);
        this.conditions = conditionsIn(status);
    }

    /** Some operators append to the list, so the last of each type counts. Knative marks those that decide nothing. */
    private List<JsonNode> conditionsIn(JsonNode holder) {
        Map<String, JsonNode> byType = new LinkedHashMap<>();
        for (JsonNode condition : holder.path("conditions")) {
            if (!habits.ignores().contains(typeOf(condition))
                    && !text(condition, "severity").equals("Info")) {
                byType.merge(
                        text(condition, "type"),
                        condition,
                        (first, next) ->
                                text(first, "lastTransitionTime").compareTo(text(next, "lastTransitionTime")) > 0
                                        ? first
                                        : next);
            }
        }
        return List.copyOf(byType.values());
    }

    /** What is wrong, the most telling first. Empty for what is well, says nothing, or rests on purpose. */
    List<Complaint> complaints() {
        if (isResting()) {
            return List.of();
        }

        return Stream.of(
                        failed(conditions),
                        partsOf(status, 2)
                                .flatMap(part -> failed(conditionsIn(part).stream()
                                        .filter(this::isCurrent)
                                        .toList())),
                        isReady() ? Stream.<Complaint>empty() : fields(),
                        isReady()
                                ? Stream.<Complaint>empty()
                                : Stream.of(status, status.path("scale")).flatMap(this::noneReady))
                .flatMap(complaints -> complaints)
                .filter(complaint -> complaint.specific() || !hasPhase(KNOWN.finished()))
                .sorted(Comparator.comparing(
                                (Complaint complaint) -> complaint.message().isEmpty())
                        .thenComparing(complaint -> !complaint.specific()))
                .toList();
    }

    /** Its own, and those of its parts. */
    Stream<JsonNode> everyCondition() {
        return Stream.concat(
                conditions.stream(),
                partsOf(status, 2).flatMap(part -> conditionsIn(part).stream().filter(this::isCurrent)));
    }

    boolean isReady() {
        return conditions.stream().anyMatch(condition -> typeOf(condition).equals("Ready") && is(condition, "true"));
    }

    boolean isResting() {
        return Stream.of("suspend", "suspended", "paused", "updateStrategy/paused")
                        .anyMatch(
                                flag -> object.at("/spec/" + flag).asString("").equals("true"))
                || object.at("/metadata/annotations").properties().stream()
                        .anyMatch(note -> note.getKey().matches(".*/(pause|paused|pause-reconciliation)")
                                && !note.getValue().asString("").equals("false"))
                || conditions.stream()
                        .anyMatch(condition ->
                                is(condition, "true") && typeOf(condition).matches("Paused|Suspended|Stopped"))
                || hasPhase(KNOWN.resting());
    }

    private boolean hasPhase(Pattern phase) {
        return Stream.of("phase", "state", "printableStatus")
                .map(field -> text(status, field))
                .anyMatch(said -> says(phase, said) && !KNOWN.isFailing(said));
    }

    private Stream<Complaint> failed(List<JsonNode> all) {
        boolean wellOverall =
                all.stream().anyMatch(condition -> is(condition, "true") && says(KNOWN.overall(), typeOf(condition)));
        return all.stream()
                .filter(condition -> fails(condition, wellOverall))
                .map(condition -> new Complaint(
                        text(condition, "type") + (condition.has("status") ? "=" + text(condition, "status") : ""),
                        text(condition, "reason"),
                        text(condition, "message"),
                        Times.parse(text(condition, "lastTransitionTime")),
                        KNOWN.isFailing(typeOf(condition)) || KNOWN.isFailing(text(condition, "reason"))));
    }

    /** Argo CD's conditions have no status, and are there only while they hold. */
    private boolean fails(JsonNode condition, boolean wellOverall) {
        String type = typeOf(condition);
        String reason = text(condition, "reason");
        if (KNOWN.isFailing(type)) {
            return is(condition, "true") || !condition.has("status");
        }
        boolean overall = says(KNOWN.overall(), type) || habits.needs().contains(type);
        if (says(KNOWN.resting(), reason) || says(KNOWN.finished(), reason) || is(condition, "true")) {
            return false;
        }
        return is(condition, "false")
                ? overall
                        || (says(KNOWN.partial(), type)
                                ? !wellOverall || (!isReady() && KNOWN.isFailing(reason))
                                : KNOWN.isFailing(reason))
                : overall && KNOWN.isFailing(reason);
    }

    /** A part that has left the spec may keep its last conditions. */
    private boolean isCurrent(JsonNode condition) {
        return condition.path("observedGeneration").asLong(Long.MAX_VALUE)
                >= object.at("/metadata/generation").asLong(0);
    }

    /** A route has conditions for each parent, and a gateway for each listener. */
    private static Stream<JsonNode> partsOf(JsonNode holder, int depth) {
        return depth == 0
                ? Stream.empty()
                : holder.properties().stream()
                        .filter(field -> !field.getKey().matches("conditions|(?i).*history"))
                        .flatMap(field -> field.getValue().isArray()
                                ? field.getValue().valueStream()
                                : Stream.of(field.getValue()))
                        .filter(JsonNode::isObject)
                        .flatMap(part -> Stream.concat(Stream.of(part), partsOf(part, depth - 1)));
    }

    /** Phases and errors, at the top or one step down, as in {@code health.status} and {@code operationState.phase}. */
    private Stream<Complaint> fields() {
        return Stream.concat(
                fieldsOf("", status),
                status.properties().stream()
                        .filter(part -> says(KNOWN.phases(), part.getKey())
                                || part.getValue().path("health").isString())
                        .flatMap(part -> fieldsOf(part.getKey() + ".", part.getValue())));
    }

    private static Stream<Complaint> fieldsOf(String prefix, JsonNode holder) {
        Optional<Instant> since = Stream.of("lastTransitionTime", "finishedAt", "completionTime", "completionTimestamp")
                .flatMap(time -> Times.parse(text(holder, time)).stream())
                .findFirst();
        return holder.properties().stream().flatMap(field -> {
            String name = field.getKey();
            JsonNode value = field.getValue();
            if (says(KNOWN.phases(), name) && value.isString() && KNOWN.isFailing(value.asString())) {
                String message = Stream.of(name + "Reason", name + "Message", "message", "reason", "description")
                        .map(other -> text(holder, other))
                        .filter(said -> !said.isEmpty())
                        .findFirst()
                        .orElse("");
                return Stream.of(new Complaint(prefix + name + " " + value.asString(), "", message, since, true));
            }
            JsonNode error = value.isArray() ? value.path(0) : value;
            String message = error.isString() ? error.asString() : text(error, "message");
            return says(KNOWN.errors(), name) && !message.isBlank()
                    ? Stream.of(new Complaint(prefix + name, "", message, since, true))
                    : Stream.empty();
        });
    }

    /** A flag or a count, for the kinds that have no condition to say so. */
    private Stream<Complaint> noneReady(JsonNode holder) {
        boolean wanted = holder.propertyStream()
                .anyMatch(field -> field.getValue().asInt(0) > 0 && says(KNOWN.wanted(), field.getKey()));
        return holder.propertyStream()
                .filter(field -> field.getValue().isBoolean()
                        ? !field.getValue().asBoolean()
                        : text(holder, field.getKey()).matches(wanted ? "0(/[1-9]\\d*)?" : "0/[1-9]\\d*"))
                .filter(field -> says(KNOWN.readiness(), field.getKey()))
                .map(field -> new Complaint(
                        field.getKey() + " " + field.getValue().asString(), "", "", Optional.empty(), false));
    }

    /** Whether the status is for an earlier spec than the one that stands. */
    boolean isBehind() {
        long seen = Stream.concat(Stream.of(status), conditions.stream())
                .mapToLong(holder -> holder.path("observedGeneration").asLong(0))
                .max()
                .orElse(0);
        return seen > 0 && seen < object.at("/metadata/generation").asLong(0);
    }

    boolean isSilent() {
        return status.isEmpty();
    }

    /** When a run, such as a backup or a pipeline, came to its end. */
    Optional<Instant> endedAt() {
        return Stream.of("completionTime", "completionTimestamp", "finishedAt")
                .flatMap(field -> Times.parse(text(status, field)).stream())
                .findFirst();
    }

    static String typeOf(JsonNode condition) {
        String type = text(condition, "type");
        return type.substring(type.lastIndexOf('/') + 1);
    }

    private static boolean is(JsonNode condition, String status) {
        return is(condition, "status", status);
    }

    private static boolean is(JsonNode holder, String field, String value) {
        return text(holder, field).equalsIgnoreCase(value);
    }

    static String text(JsonNode holder, String field) {
        return holder.path(field).isValueNode() && !holder.path(field).isNull()
                ? holder.path(field).asString("")
                : "";
    }
}
