package dev.unstick.rules.pod;

import dev.unstick.diagnosis.Finding;
import dev.unstick.diagnosis.Lookup;
import dev.unstick.model.Known;
import dev.unstick.model.ObjectRef;
import io.fabric8.kubernetes.api.model.PodResourceClaim;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;

/** The scheduler takes no notice of a pod until all its claims for devices exist, and leaves no word of that. */
final class DeviceClaims {
    private static final String GROUP = "resource.k8s.io";

    private DeviceClaims() {}

    static Optional<Finding> awaitedBy(Facts facts, Instant since) {
        return facts.pod().spec().getResourceClaims().stream()
                .flatMap(claim -> (claim.getResourceClaimTemplateName() == null
                                ? named(claim, facts, since)
                                : unmade(claim, facts, since))
                        .stream())
                .findFirst();
    }

    private static Optional<Finding> named(PodResourceClaim claim, Facts facts, Instant since) {
        return Optional.ofNullable(claim.getResourceClaimName())
                .map(name -> refTo("ResourceClaim", name, facts))
                .flatMap(ref -> {
                    Known<?> known = facts.context().nextLink().get(ref);
                    if (known.isAbsent()) {
                        return Optional.of(missing(ref, since));
                    }
                    return Optional.of(
                                    new Finding(
                                                    since,
                                                    "No scheduler has looked at the pod, and none will unless its ResourceClaim exists.")
                                            .suspect(ref, "Whether it exists is not known.", Lookup.describe(ref))
                                            .fix(
                                                    "Create that claim if it is missing. If it is there, check that the scheduler runs."))
                            .filter(unused -> known.isUnknown());
                });
    }

    private static Optional<Finding> unmade(PodResourceClaim claim, Facts facts, Instant since) {
        if (facts.pod().status().getResourceClaimStatuses().stream()
                .anyMatch(made -> Objects.equals(made.getName(), claim.getName()))) {
            return Optional.empty();
        }
        ObjectRef template = refTo("ResourceClaimTemplate", claim.getResourceClaimTemplateName(), facts);
        Finding finding = facts.context().nextLink().get(template).isAbsent()
                ? missing(template, since)
                : new Finding(since, "The pod waits for a claim that has not been made from " + template.label() + ".")
                        .check("See whether the template is there", Lookup.describe(template))
                        .fix(
                                "Create the template if it is missing. If it is there, read the log of kube-controller-manager, which makes the claim.");
        return Optional.of(finding.because(Evidence.of(facts, "FailedResourceClaimCreation")));
    }

    private static Finding missing(ObjectRef wanted, Instant since) {
        return new Finding(since, "The pod asks for devices through " + wanted.label() + ", which does not exist.")
                .blame(wanted)
                .fix("Create it, or correct its name in the template.");
    }

    private static ObjectRef refTo(String kind, String name, Facts facts) {
        return new ObjectRef(GROUP, kind, facts.ref().namespace(), name, null);
    }
}
