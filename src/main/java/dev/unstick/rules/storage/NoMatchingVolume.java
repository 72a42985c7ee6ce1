package dev.unstick.rules.storage;

import static java.util.Objects.requireNonNullElse;

import dev.unstick.diagnosis.Finding;
import dev.unstick.model.Amounts;
import dev.unstick.model.Known;
import dev.unstick.model.Listing;
import dev.unstick.model.ObjectRef;
import dev.unstick.model.Query;
import dev.unstick.model.Selectors;
import dev.unstick.model.Words;
import dev.unstick.rules.Context;
import dev.unstick.rules.Rule;
import io.fabric8.kubernetes.api.model.ObjectReference;
import io.fabric8.kubernetes.api.model.PersistentVolume;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaimSpec;
import io.fabric8.kubernetes.api.model.PersistentVolumeSpec;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.storage.StorageClass;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** A claim that waits for a volume made by hand. */
final class NoMatchingVolume implements Rule<PersistentVolumeClaim> {

    private record Candidate(PersistentVolume volume, List<String> faults) {}

    @Override
    public Optional<Finding> examine(PersistentVolumeClaim claim, Context context) {
        return Claims.unboundSince(claim).flatMap(since -> {
            Known<StorageClass> storageClass = Claims.storageClassOf(claim, context);
            String wanted = requireNonNullElse(claim.getSpec().getVolumeName(), "");
            boolean manual = !wanted.isEmpty()
                    || Claims.classOf(claim).isEmpty()
                    || storageClass.found().filter(Claims::isManual).isPresent();
            if (!manual && storageClass.found().isPresent() && claim.getSpec().getSelector() == null) {
                return Optional.empty();
            }
            Listing<PersistentVolume> volumes = context.list(Query.of(PersistentVolume.class, ""));
            Optional<Candidate> closest = volumes.items().stream()
                    .filter(volume -> volume.getSpec() != null
                            && (wanted.isEmpty()
                                    || wanted.equals(volume.getMetadata().getName())))
                    .filter(volume ->
                            isOfClass(volume, claim) || (manual && (!wanted.isEmpty() || isFree(volume, claim))))
                    .map(volume -> new Candidate(volume, faults(volume, claim)))
                    .min(Comparator.comparing((Candidate one) -> !isOfClass(one.volume(), claim))
                            .thenComparing(one -> one.faults().size())
                            .thenComparing(one -> !isFree(one.volume(), claim)));
            if (closest.isPresent()) {
                return closest.filter(one -> !one.faults().isEmpty()).map(one -> mismatch(claim, one, since));
            }
            if (!wanted.isEmpty() && !volumes.complete()) {
                return Optional.of(new Finding(
                                since,
                                "Claim " + claim.getMetadata().getName() + " is not bound, and asks for volume "
                                        + wanted + " by name, so nothing is provisioned for it.")
                        .because("Whether that volume exists is not known.")
                        .blame(ObjectRef.of(claim))
                        .fill("volume", wanted)
                        .fix("Create that volume or make it fit, or create the claim again without volumeName."));
            }
            return manual
                            && (volumes.complete()
                                    || context.lastEvent(claim, "FailedBinding").isPresent())
                    ? Optional.of(none(claim, wanted, since))
                    : Optional.empty();
        });
    }

    private static Finding mismatch(PersistentVolumeClaim claim, Candidate closest, Instant since) {
        String volume = closest.volume().getMetadata().getName();
        return new Finding(
                        since,
                        "Claim " + claim.getMetadata().getName() + " binds to no volume. The closest, " + volume + ", "
                                + String.join(", and ", closest.faults()) + ".")
                .blame(ObjectRef.of(claim))
                .fill("volume", volume)
                .fix(
                        closest.faults().size() == 1 && isReleased(closest.volume())
                                ? "The volume still holds the earlier claim's data. If this claim is meant to have that, take spec.claimRef out of the volume. If not, add another volume."
                                : "Add a volume that matches. An unbound claim cannot be edited, so to change the claim, delete it and create it again.");
    }

    private static Finding none(PersistentVolumeClaim claim, String wanted, Instant since) {
        String lead = "Claim " + claim.getMetadata().getName();
        if (!wanted.isEmpty()) {
            return new Finding(since, lead + " names volume " + wanted + ", which does not exist.")
                    .blame("PersistentVolume", wanted)
                    .fix("Create that volume.");
        }
        if ("".equals(claim.getSpec().getStorageClassName())) {
            return new Finding(
                            since,
                            lead
                                    + " has an empty storageClassName, which turns the default class off, and no volume made by hand is free.")
                    .blame(ObjectRef.of(claim))
                    .fix("Create the claim again with a class or without storageClassName, or add a volume by hand.");
        }
        return Claims.classOf(claim).isEmpty()
                ? new Finding(
                                since,
                                lead
                                        + " has no storage class, so nothing provisions it, and no volume made by hand is free.")
                        .blame(ObjectRef.of(claim))
                        .fix(
                                "Mark a StorageClass as the default, create the claim again with a class, or add a volume by hand.")
                : new Finding(
                                since,
                                lead + " is of class " + Claims.classOf(claim)
                                        + ", whose volumes are made by hand, and there is none.")
                        .blame("StorageClass", Claims.classOf(claim))
                        .fix("Create a PersistentVolume of that class.");
    }

    private static List<String> faults(PersistentVolume volume, PersistentVolumeClaim claim) {
        PersistentVolumeSpec offered = volume.getSpec();
        PersistentVolumeClaimSpec asked = claim.getSpec();
        Quantity size = asked.getResources() == null
                ? null
                : asked.getResources().getRequests().get("storage");
        Quantity capacity = offered.getCapacity().get("storage");
        List<String> faults = new ArrayList<>();
        if (!isOfClass(volume, claim)) {
            faults.add("has a storage class that differs: '" + Claims.classOf(volume, offered.getStorageClassName())
                    + "', not '" + Claims.classOf(claim) + "'");
        }
        if (!isFree(volume, claim)) {
            faults.add((isReleased(volume) ? "is Released, and its claimRef still names " : "is already bound to ")
                    + offered.getClaimRef().getNamespace() + "/"
                    + offered.getClaimRef().getName());
        }
        if (capacity != null && Amounts.of(capacity).compareTo(Amounts.of(size)) < 0) {
            faults.add("is too small: its capacity is " + capacity + ", and the claim asks for " + size);
        }
        if (!offered.getAccessModes().containsAll(asked.getAccessModes())) {
            faults.add("lacks the access mode: it offers " + Words.some(offered.getAccessModes(), 4)
                    + ", and the claim asks for " + Words.some(asked.getAccessModes(), 4));
        }
        if (!requireNonNullElse(offered.getVolumeMode(), "Filesystem")
                .equals(requireNonNullElse(asked.getVolumeMode(), "Filesystem"))) {
            faults.add("has another volume mode, " + requireNonNullElse(offered.getVolumeMode(), "Filesystem"));
        }
        if (asked.getSelector() != null
                && !Selectors.matches(asked.getSelector(), volume.getMetadata().getLabels())) {
            faults.add("lacks the labels of the claim's selector, " + Selectors.show(asked.getSelector()));
        }
        return faults;
    }

    private static boolean isReleased(PersistentVolume volume) {
        return volume.getStatus() != null
                && "Released".equals(volume.getStatus().getPhase());
    }

    private static boolean isOfClass(PersistentVolume volume, PersistentVolumeClaim claim) {
        return Claims.classOf(volume, volume.getSpec().getStorageClassName()).equals(Claims.classOf(claim));
    }

    private static boolean isFree(PersistentVolume volume, PersistentVolumeClaim claim) {
        ObjectReference holder = volume.getSpec().getClaimRef();
        return holder == null
                || (!isReleased(volume)
                        && ObjectRef.of(claim)
                                .mayBe(new ObjectRef(
                                        "",
                                        claim.getKind(),
                                        String.valueOf(holder.getNamespace()),
                                        String.valueOf(holder.getName()),
                                        holder.getUid())));
    }
}
