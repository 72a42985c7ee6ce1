package dev.unstick.mcp;

import dev.unstick.app.Connection;
import dev.unstick.app.Fix;
import dev.unstick.function.Application;
import dev.unstick.function.Observer;
import dev.unstick.json.Json;
import dev.unstick.model.Times;
import dev.unstick.model.Words;
import dev.unstick.plan.Authority;
import dev.unstick.plan.Diff;
import dev.unstick.plan.Kubectl;
import dev.unstick.plan.Plan;
import dev.unstick.plan.Step;
import dev.unstick.repair.Order;
import dev.unstick.repair.Proposal;
import dev.unstick.repair.RefusedException;
import dev.unstick.repair.Remediation;
import dev.unstick.repair.journal.RepairRecord;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** Showing a plan, carrying it out and taking it back. An agent's word stands in for {@code --yes}, and for nothing more. */
final class PlanTools {

    private final Call call;
    private final Connection connection;
    private final Fix fix;
    private Proposal.@Nullable Ready proposed;

    private PlanTools(Call call, Connection connection, Application application) {
        this.call = call;
        this.connection = connection;
        this.fix = new Fix(connection, application, call);
    }

    static ObjectNode show(Call call) {
        return with(call, PlanTools::show);
    }

    static ObjectNode apply(Call call) {
        return with(call, PlanTools::apply);
    }

    static ObjectNode undo(Call call) {
        return with(call, PlanTools::undo);
    }

    private static ObjectNode with(Call call, Function<PlanTools, ObjectNode> work) {
        Connection connection = call.connect();
        try (Application application = connection.acting(new Observer() {})) {
            return work.apply(new PlanTools(call, connection, application));
        }
    }

    private Fix.Found find(Optional<String> wanted) {
        Fix.Found found = fix.find(call.target().orElseThrow(), wanted, Order.PATIENCE);
        if (found instanceof Fix.NothingStuck) {
            throw new RefusedException("Nothing about it has been stuck for "
                    + Times.show(call.settings().criteria().stuckAfter()) + ". Scan again, or wait.");
        }
        if (found instanceof Fix.NoPlan none) {
            List<String> names = none.diagnosis().plans().stream()
                    .map(plan -> plan.name() + " (" + plan.digest() + ")")
                    .toList();
            throw new RefusedException(
                    names.isEmpty()
                            ? "There is no safe plan for this. scan says what to look at."
                            : "That is not one of its plans, or things have changed. Its plans are now: "
                                    + String.join(", ", names) + ".");
        }
        return found;
    }

    private ObjectNode show() {
        Fix.Found found = find(call.text("plan"));
        Plan plan = planOf(found);
        ObjectNode json =
                Json.MAPPER.valueToTree(new Kubectl(connection.clusterFlags()).offer(plan, argumentsFor(plan)));
        json.putPOJO("change", Diff.of(plan.steps())).put("needsPerson", needsPerson(found));
        try {
            if (found instanceof Fix.Planned planned) {
                fix.rehearse(planned.order());
            }
        } catch (RefusedException e) {
            json.put("objection", e.getMessage());
        }
        return json;
    }

    private ObjectNode apply() {
        String digest = call.argument("digest").asString();
        Fix.Found found = find(Optional.of(digest));
        Plan plan = planOf(found);
        if (!plan.digest().equals(digest)) {
            throw new RefusedException("Another repair of it is unfinished: " + plan.name() + " (" + plan.digest()
                    + "). Apply that, or undo it.");
        }
        if (found instanceof Fix.Planned planned) {
            fix.rehearse(planned.order());
        }
        if (needsPerson(found)) {
            List<String> bypassed = found instanceof Fix.ForPod pod
                    ? fix.bypassed(readyOf(pod)).stream()
                            .map(hook -> "It passes by " + hook + ".")
                            .toList()
                    : List.of();
            confirm(
                    plan.summary(),
                    plan.steps(),
                    Stream.concat(plan.effects().stream(), bypassed.stream()).toList(),
                    "unstick fix" + connection.clusterFlags() + " " + argumentsFor(plan));
        }
        call.commit();
        if (found instanceof Fix.ForPod pod) {
            Proposal.Ready ready = readyOf(pod);
            Remediation made = fix.apply(ready);
            return Json.object()
                    .put("state", made.outcome() == Remediation.Outcome.Applied ? "Healed" : "Failed")
                    .put("summary", made.reason());
        }
        return resultOf(
                found instanceof Fix.Planned planned
                        ? fix.apply(planned.order())
                        : fix.finish(((Fix.Unfinished) found).repair()));
    }

    private ObjectNode undo() {
        RepairRecord repair = fix.findUndo(call.text("id"));
        Optional<String> only = call.settings().namespace();
        if (only.isPresent() && !only.get().equals(repair.patient().stuck().namespace())) {
            throw new RefusedException("This server was started for namespace " + only.get() + " alone.");
        }
        if (repair.plan().authority() == Authority.NAMED) {
            confirm(
                    "Undo " + repair.title() + ".",
                    repair.undo(),
                    List.of(),
                    "unstick undo" + connection.clusterFlags() + " " + repair.id());
        }
        call.commit();
        return resultOf(fix.undo(repair));
    }

    private void confirm(String summary, List<Step> steps, List<String> effects, String command) {
        String question = Stream.of(List.of(summary), Diff.of(steps), effects)
                .flatMap(List::stream)
                .map(Words::printable)
                .collect(Collectors.joining("\n"));
        boolean agreed = call.personAgrees(question)
                .orElseThrow(() -> new RefusedException(
                        "This needs a person's own confirmation, which this client cannot ask for. Nothing was changed. "
                                + "Show them this command, and do not run it for them: " + command));
        if (!agreed) {
            throw new RefusedException("The person did not agree. Nothing was changed.");
        }
    }

    /** Only a person can stand in for opting in to a remedy. */
    private boolean needsPerson(Fix.Found found) {
        return found instanceof Fix.ForPod pod
                ? pod.remedy().isOptIn()
                : planOf(found).authority() == Authority.NAMED;
    }

    private Plan planOf(Fix.Found found) {
        if (found instanceof Fix.ForPod pod) {
            return readyOf(pod).plan();
        }
        return found instanceof Fix.Planned planned
                ? planned.order().plan()
                : ((Fix.Unfinished) found).repair().plan();
    }

    /** One proposal serves the whole call, so what is applied is what the person was shown. */
    private Proposal.Ready readyOf(Fix.ForPod pod) {
        if (proposed == null) {
            Proposal proposal = fix.propose(pod);
            if (proposal instanceof Proposal.Declined declined) {
                throw new RefusedException(declined.remediation().reason());
            }
            proposed = (Proposal.Ready) proposal;
        }
        return proposed;
    }

    private String argumentsFor(Plan plan) {
        return Words.shellWord(call.text("target").orElseThrow())
                + call.settings()
                        .namespace()
                        .map(name -> " -n " + Words.shellWord(name))
                        .orElse("") + " --plan " + plan.name();
    }

    private static ObjectNode resultOf(RepairRecord repair) {
        return Json.object()
                .put("state", repair.state().name())
                .put("summary", repair.conclusion())
                .put("id", repair.id());
    }
}
