package dev.unstick.rules.resource;

import static dev.unstick.rules.resource.Conventions.KNOWN;
import static dev.unstick.rules.resource.Conventions.says;
import static dev.unstick.rules.resource.Health.text;

import dev.unstick.json.Json;
import dev.unstick.model.Groups;
import dev.unstick.model.ObjectRef;
import dev.unstick.model.Rollout;
import io.fabric8.kubernetes.api.model.HasMetadata;
import java.util.Comparator;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Whether an object of any kind says that it is ready. A custom resource that says nothing of the sort is not. */
public final class Readiness {
    private Readiness() {}

    public static Rollout of(HasMetadata object) {
        ObjectRef ref = ObjectRef.of(object);
        if (Rollout.KINDS.contains(ref.qualifiedKind())) {
            return Rollout.of(object);
        }
        JsonNode json = Json.MAPPER.valueToTree(object);
        Health health = new Health(ref, json);
        if (object.isMarkedForDeletion()) {
            return Rollout.until(false, "it is being deleted");
        }
        if (health.isBehind()) {
            return Rollout.until(false, "its controller has not seen the last change");
        }
        JsonNode status = json.path("status");
        return verdictOf(conditions(health, KNOWN.overall()))
                .or(() -> verdictOf(Stream.of(
                                phases("", status),
                                counts(status),
                                counts(status.path("scale")),
                                conditions(health, KNOWN.partial()))
                        .flatMap(signs -> signs)))
                .orElseGet(() -> Groups.isBuiltIn(ref.group())
                        ? Rollout.until(true, "it shows no fault")
                        : Rollout.until(
                                false,
                                health.isSilent() ? "it has no status" : "its status does not say that it is ready"));
    }

    /** One sign that it is not ready outweighs those that it is. */
    private static Optional<Rollout> verdictOf(Stream<Rollout> signs) {
        return signs.min(Comparator.comparing(sign -> sign.stage() == Rollout.Stage.DONE));
    }

    private static Stream<Rollout> conditions(Health health, Pattern types) {
        return health.everyCondition()
                .filter(condition -> says(types, Health.typeOf(condition))
                        && !KNOWN.isFailing(Health.typeOf(condition))
                        && !Health.typeOf(condition).startsWith("Partially"))
                .map(condition -> Rollout.until(
                        text(condition, "status").equalsIgnoreCase("True"),
                        text(condition, "type") + " is " + text(condition, "status")));
    }

    /** At the top or one step down, as in {@code health.status}. */
    private static Stream<Rollout> phases(String prefix, JsonNode holder) {
        return holder.propertyStream()
                .filter(field -> says(KNOWN.phases(), field.getKey()))
                .flatMap(field -> field.getValue().isObject() && prefix.isEmpty()
                        ? phases(field.getKey() + ".", field.getValue())
                        : Stream.of(text(holder, field.getKey()))
                                .filter(phase -> !phase.isEmpty())
                                .map(phase -> Rollout.until(
                                        says(KNOWN.well(), phase) && !KNOWN.isFailing(phase),
                                        "its " + prefix + field.getKey() + " is " + phase)));
    }

    /** A flag, a count beside the number that is wanted, or both in one, as in 2/3. */
    private static Stream<Rollout> counts(JsonNode status) {
        int wanted = status.propertyStream()
                .filter(field -> says(KNOWN.wanted(), field.getKey()))
                .mapToInt(field -> field.getValue().asInt(0))
                .max()
                .orElse(1);
        return status.propertyStream()
                .filter(field -> says(KNOWN.readiness(), field.getKey())
                        || field.getKey().equals("updatedReadyReplicas"))
                .map(field -> {
                    String said = text(status, field.getKey());
                    return Rollout.until(
                            said.matches("(?i)true|([1-9]\\d*)/\\1")
                                    || field.getValue().asInt(-1) >= wanted,
                            field.getKey() + " is " + said);
                });
    }
}
