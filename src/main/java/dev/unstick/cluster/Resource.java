package dev.unstick.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.unstick.json.BadInputException;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.Event;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.Node;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.ServiceAccount;
import io.fabric8.kubernetes.api.model.admissionregistration.v1.MutatingWebhookConfiguration;
import io.fabric8.kubernetes.api.model.admissionregistration.v1.ValidatingAdmissionPolicy;
import io.fabric8.kubernetes.api.model.admissionregistration.v1.ValidatingAdmissionPolicyBinding;
import io.fabric8.kubernetes.api.model.admissionregistration.v1.ValidatingWebhookConfiguration;
import io.fabric8.kubernetes.api.model.apps.DaemonSet;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.apps.ReplicaSet;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import io.fabric8.kubernetes.api.model.batch.v1.CronJob;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.api.model.coordination.v1.Lease;
import java.net.URLEncoder;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A kind of object that Unstick reads, and where the API serves it. Secrets are not among them. */
public record Resource<T extends HasMetadata>(Class<T> type, String apiVersion, String plural, boolean namespaced) {

    private static final String ADMISSION = "admissionregistration.k8s.io/v1";

    public static final Resource<Pod> PODS = new Resource<>(Pod.class, "v1", "pods", true);
    public static final Resource<Event> EVENTS = new Resource<>(Event.class, "v1", "events", true);
    public static final Resource<Node> NODES = new Resource<>(Node.class, "v1", "nodes", false);
    public static final Resource<Namespace> NAMESPACES = new Resource<>(Namespace.class, "v1", "namespaces", false);
    public static final Resource<ServiceAccount> ACCOUNTS =
            new Resource<>(ServiceAccount.class, "v1", "serviceaccounts", true);
    public static final Resource<Lease> LEASES = new Resource<>(Lease.class, "coordination.k8s.io/v1", "leases", true);
    public static final Resource<Job> JOBS = new Resource<>(Job.class, "batch/v1", "jobs", true);
    public static final Resource<MutatingWebhookConfiguration> MUTATORS =
            new Resource<>(MutatingWebhookConfiguration.class, ADMISSION, "mutatingwebhookconfigurations", false);
    public static final Resource<ValidatingWebhookConfiguration> VALIDATORS =
            new Resource<>(ValidatingWebhookConfiguration.class, ADMISSION, "validatingwebhookconfigurations", false);
    public static final Resource<ValidatingAdmissionPolicy> POLICIES =
            new Resource<>(ValidatingAdmissionPolicy.class, ADMISSION, "validatingadmissionpolicies", false);
    public static final Resource<ValidatingAdmissionPolicyBinding> BINDINGS = new Resource<>(
            ValidatingAdmissionPolicyBinding.class, ADMISSION, "validatingadmissionpolicybindings", false);

    /** What can control a pod directly. */
    public static final List<Resource<?>> CONTROLLERS = List.of(
            JOBS,
            new Resource<>(ReplicaSet.class, "apps/v1", "replicasets", true),
            new Resource<>(StatefulSet.class, "apps/v1", "statefulsets", true),
            new Resource<>(DaemonSet.class, "apps/v1", "daemonsets", true));

    static final Resource<ConfigMap> CONFIG_MAPS = new Resource<>(ConfigMap.class, "v1", "configmaps", true);

    private static final Map<String, Resource<?>> BY_KIND = Stream.concat(
                    CONTROLLERS.stream(),
                    Stream.of(
                            new Resource<>(Deployment.class, "apps/v1", "deployments", true),
                            new Resource<>(CronJob.class, "batch/v1", "cronjobs", true),
                            PODS,
                            EVENTS,
                            NODES,
                            NAMESPACES,
                            ACCOUNTS,
                            LEASES,
                            MUTATORS,
                            VALIDATORS,
                            POLICIES,
                            BINDINGS))
            .collect(Collectors.toMap(Resource::kind, resource -> resource));

    public static Collection<Resource<?>> all() {
        return BY_KIND.values();
    }

    /** Empty for a kind that Unstick does not read, such as another project's StatefulSet. */
    public static Optional<Resource<?>> of(String kind, @Nullable String apiVersion) {
        return Optional.<Resource<?>>ofNullable(BY_KIND.get(kind))
                .filter(resource -> apiVersion == null || groupOf(apiVersion).equals(groupOf(resource.apiVersion)));
    }

    private static String groupOf(String apiVersion) {
        String group = apiVersion.substring(0, Math.max(0, apiVersion.indexOf('/')));
        return group.equals("events.k8s.io") ? "" : group;
    }

    public String kind() {
        return type.getSimpleName();
    }

    /** The collection in one namespace, or in all if that is empty. */
    String path(String namespace) {
        return (apiVersion.equals("v1") ? "/api/" : "/apis/") + apiVersion
                + (namespaced && !namespace.isEmpty() ? "/namespaces/" + segment(namespace) : "") + "/" + plural;
    }

    String path(String namespace, String name) {
        return path(namespace) + "/" + segment(name);
    }

    /** Names come from events that anybody may have sent, and a path without a name addresses a whole collection. */
    private static String segment(String name) {
        if (name.isEmpty() || name.equals(".") || name.equals("..") || name.contains("/")) {
            throw new BadInputException("not the name of a Kubernetes object");
        }
        return URLEncoder.encode(name, UTF_8);
    }
}
