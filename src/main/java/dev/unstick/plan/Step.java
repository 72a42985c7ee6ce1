package dev.unstick.plan;

import dev.unstick.json.Json;
import dev.unstick.model.LastApplied;
import dev.unstick.model.ObjectRef;
import dev.unstick.model.Words;
import io.fabric8.kubernetes.api.model.HasMetadata;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/**
 * One action on one object. Its precondition is the target's uid, and the old value of each field that it edits.
 *
 * @param purpose an order without a full stop, such as "Uncordon node a"
 * @param version a further precondition: the resourceVersion, where any change at all would call for a new look
 */
public record Step(
        ObjectRef target,
        String purpose,
        Action action,
        @Nullable String version,
        Check check) {

    private static final String FINALIZERS = "/metadata/finalizers";

    public static Step of(ObjectRef target, String purpose, Action action) {
        return new Step(target, Words.printable(purpose), action, null, new Check.Written());
    }

    public static Step patch(HasMetadata object, String purpose, List<Edit> edits) {
        return of(ObjectRef.of(object), purpose, new Action.Patch(edits, false));
    }

    /** A null value removes the field. */
    public static Step set(HasMetadata object, String purpose, String path, @Nullable Object value) {
        return patch(object, purpose, List.of(Edit.of(object, path, value)));
    }

    public static Step removeFinalizer(HasMetadata object, String finalizer, boolean viaStatus) {
        int index = object.getMetadata().getFinalizers().indexOf(finalizer);
        return of(
                ObjectRef.of(object),
                "Remove finalizer " + finalizer + (viaStatus ? " through pods/status" : ""),
                new Action.Patch(
                        List.of(new Edit(FINALIZERS + "/" + index, StringNode.valueOf(finalizer), null)), viaStatus));
    }

    public static Step delete(ObjectRef target, String purpose) {
        return of(target, purpose, new Action.Delete(false, null));
    }

    /** For an object that is all configuration, and holds no env value: a copy of it is the undo. */
    public static Step deleteKeepingCopy(HasMetadata object, String purpose) {
        ObjectNode copy = Json.MAPPER.valueToTree(object);
        copy.remove("status");
        copy.withObjectProperty("metadata").retain("name", "namespace", "labels", "annotations");
        if (copy.at("/metadata/annotations") instanceof ObjectNode annotations) {
            annotations.remove(LastApplied.ANNOTATION);
        }
        return of(ObjectRef.of(object), purpose, new Action.Delete(false, copy));
    }

    public static Step create(HasMetadata object, String purpose) {
        return of(ObjectRef.of(object), purpose, new Action.Create(Json.MAPPER.valueToTree(object)));
    }

    public static Step nudge(ObjectRef target) {
        return of(target, "Have " + target.label() + " tried again now", new Action.Nudge());
    }

    public static Step manual(ObjectRef target, String purpose, @Nullable String command) {
        return of(target, purpose, new Action.Manual(command));
    }

    /** The purpose, to follow "would". */
    public String change() {
        return StringUtils.uncapitalize(purpose);
    }

    public Step until(Check seen) {
        return new Step(target, purpose, action, version, seen);
    }

    public Step at(@Nullable String resourceVersion) {
        return new Step(target, purpose, action, resourceVersion, check);
    }

    /** Empty where nothing takes it back. An object that is being deleted accepts no new finalizer. */
    public Optional<Step> reversed() {
        if (action instanceof Action.Patch patch
                && !patch.status()
                && patch.edits().stream().noneMatch(edit -> edit.path().startsWith(FINALIZERS))) {
            List<Edit> back =
                    new ArrayList<>(patch.edits().stream().map(Edit::reversed).toList());
            Collections.reverse(back);
            return Optional.of(of(target, "Put " + target.label() + " back as it was", new Action.Patch(back, false)));
        }
        if (action instanceof Action.Revert revert) {
            return Optional.of(of(
                    target,
                    "Return " + target.label() + " to revision " + revert.from().number(),
                    new Action.Revert(revert.to(), revert.from())));
        }
        return action instanceof Action.Delete delete && delete.copy() != null
                ? Optional.of(of(
                        target.withoutUid(), "Create " + target.label() + " again", new Action.Create(delete.copy())))
                : Optional.empty();
    }
}
