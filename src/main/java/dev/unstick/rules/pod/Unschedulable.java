package dev.unstick.rules.pod;

import dev.unstick.diagnosis.Finding;
import dev.unstick.model.Known;
import dev.unstick.model.ObjectEvent;
import dev.unstick.model.ObjectRef;
import dev.unstick.model.PodView;
import dev.unstick.model.Query;
import dev.unstick.rules.Context;
import dev.unstick.rules.Rule;
import dev.unstick.rules.storage.Claims;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.PodCondition;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.ResourceQuota;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

final class Unschedulable implements Rule<Facts> {

    private static final Pattern TALLY = Pattern.compile("0/(\\d{1,9}) nodes are available: (.+?)(?:\\.(?: |$)|$)");
    private static final Pattern COUNTED = Pattern.compile("(\\d+) (?:node\\(s\\) )?(.+)");
    private static final Pattern OF_CLAIMS = Pattern.compile("(?i)claim|volume");

    @Override
    public Optional<Finding> examine(Facts facts, Context context) {
        PodView pod = facts.pod();
        if (pod.node().isPresent() || Startup.since(pod).isEmpty()) {
            return Optional.empty();
        }
        Optional<PodCondition> unscheduled = pod.condition("PodScheduled").filter(c -> "False".equals(c.getStatus()));
        Optional<String> said = unscheduled
                .map(PodCondition::getMessage)
                .or(() -> facts.events().stream()
                        .filter(event -> event.reason().equals("FailedScheduling"))
                        .map(ObjectEvent::message)
                        .reduce((earlier, later) -> TALLY.matcher(earlier).find()
                                        && !TALLY.matcher(later).find()
                                ? earlier
                                : later));
        // The condition's time moves when a gate is lifted, so time spent gated does not count.
        Instant since = pod.changedAt("PodScheduled").orElse(Startup.since(pod).orElseThrow());
        Optional<Finding> forDevices =
                said.isEmpty() && unscheduled.isEmpty() ? DeviceClaims.awaitedBy(facts, since) : Optional.empty();
        if (forDevices.isPresent()) {
            return forDevices;
        }
        // While the scheduler waits for a volume to be made, it leaves neither a condition nor an Event.
        Optional<Finding> forClaim = said.filter(
                                text -> !OF_CLAIMS.matcher(text).find())
                        .isPresent()
                ? Optional.empty()
                : awaitedClaim(
                        facts, said.orElse(""), said.isPresent() || (pod.isSketch() && unscheduled.isPresent()), since);
        // A description hides scheduling gates, so without the scheduler's word a gate is as likely.
        if (forClaim.isEmpty()
                && said.isEmpty()
                && (unscheduled.isEmpty()
                        || (pod.isSketch()
                                && facts.events().stream()
                                        .noneMatch(event -> event.reason().endsWith("ScaleUp"))))) {
            return Optional.empty();
        }
        String message = said.orElse("");
        return Optional.of(forClaim.orElseGet(() -> Placement.explain(facts, message, since))
                .because(tally(facts, message)));
    }

    private static Optional<Finding> awaitedClaim(Facts facts, String said, boolean tried, Instant since) {
        List<Finding> found = new ArrayList<>();
        for (String name : facts.pod().claims()) {
            ObjectRef ref = ObjectRef.of("PersistentVolumeClaim", facts.ref().namespace(), name);
            Known<PersistentVolumeClaim> claim =
                    facts.context().get(PersistentVolumeClaim.class, ref.namespace(), name);
            if ((claim.isAbsent() && tried)
                    || (claim.isUnknown() && said.contains("claim \"" + name + "\" not found"))) {
                return Optional.of(new Finding(since, "The pod names claim " + name + ", which does not exist.")
                        .because(storageQuotas(facts))
                        .rootedAt(ref)
                        .fix("Create the claim in namespace " + ref.namespace()
                                + ", or correct its name in the template.")
                        .fill("claims-of", ref.namespace()));
            }
            claim.found()
                    .flatMap(known -> Claims.whyUnusable(known, tried, facts.context()))
                    .ifPresent(why -> {
                        found.add(new Finding(since, "The pod waits for claim " + name + ", which " + why + ".")
                                .rootedAt(ref)
                                .fill("claims-of", ref.namespace()));
                        found.get(0).waitsOn(ref);
                    });
        }
        return found.stream().findFirst();
    }

    /** A claim that a quota refuses leaves no trace, except with whoever applied it. */
    private static Stream<String> storageQuotas(Facts facts) {
        return facts.context().list(Query.of(ResourceQuota.class, facts.ref().namespace())).items().stream()
                .filter(quota -> quota.getStatus() != null)
                .flatMap(quota -> quota.getStatus().getHard().entrySet().stream()
                        .filter(limit -> limit.getKey().endsWith("requests.storage")
                                || limit.getKey().endsWith("persistentvolumeclaims"))
                        .map(limit -> "ResourceQuota " + quota.getMetadata().getName() + " allows " + limit + " and "
                                + quota.getStatus().getUsed().getOrDefault(limit.getKey(), new Quantity("0"))
                                + " is used, so it may have refused the claim."));
    }

    private static Stream<String> tally(Facts facts, String message) {
        Matcher tally = TALLY.matcher(message);
        if (!tally.find()) {
            return Stream.of(message).filter(text -> !text.isEmpty()).map(facts::quote);
        }
        return Arrays.stream(tally.group(2).split(", (?=\\d+ )", -1)).map(reason -> {
            Matcher counted = COUNTED.matcher(reason);
            return facts.quote(
                            counted.matches()
                                    ? counted.group(1) + " of " + tally.group(1) + " nodes: " + counted.group(2)
                                    : reason)
                    + ".";
        });
    }
}
