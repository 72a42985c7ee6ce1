package dev.unstick.pod;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Names a pod. The uid is absent where the source had none, as in a rejected request's audit record. */
public record PodRef(
        String namespace, String name, @Nullable String uid) {

    /** Stands for a name that pasted text leaves out or blanks out. */
    public static final String UNKNOWN = "unknown";

    private static final Pattern NAME = Pattern.compile("[a-z0-9]([-a-z0-9.]{0,251}[a-z0-9])?");

    /** Whether Kubernetes could have such a pod. */
    public boolean hasValidNames() {
        return NAME.matcher(namespace).matches() && NAME.matcher(name).matches();
    }

    public boolean lacksName() {
        return namespace.equals(UNKNOWN) || name.matches(UNKNOWN + "(-\\d+)?");
    }

    /** The same name, and no uids that differ. */
    public boolean mayBe(PodRef other) {
        return namespace.equals(other.namespace)
                && name.equals(other.name)
                && (uid == null || other.uid == null || uid.equals(other.uid));
    }

    @Override
    public String toString() {
        return namespace + "/" + name;
    }
}
