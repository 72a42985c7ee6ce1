package dev.unstick.rules.failure;

import com.google.common.collect.Lists;
import dev.unstick.diagnosis.Lookup;
import dev.unstick.json.Json;
import dev.unstick.knowledge.Failure;
import dev.unstick.knowledge.FinalCause;
import dev.unstick.knowledge.Target;
import dev.unstick.model.Groups;
import dev.unstick.model.ObjectRef;
import dev.unstick.model.Query;
import dev.unstick.rules.Context;
import io.fabric8.kubernetes.api.model.ServiceAccount;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;
import tools.jackson.databind.JsonNode;

/** Follows a refused request to the rule, the API or the cloud identity that it lacks. */
record Requests(Site site) {

    private static final String ACCOUNT = "system:serviceaccount:";
    private static final List<String> ROLE_ANNOTATIONS = List.of(
            "eks.amazonaws.com/role-arn", "iam.gke.io/gcp-service-account", "azure.workload.identity/client-id");

    /** An EC2 instance's session is named for the instance. */
    private static final Pattern NODE_ROLE = Pattern.compile(":assumed-role/[^/]++/i-[0-9a-f]++$");

    boolean resolve(Failure failure) {
        Target target = failure.target();
        if (target instanceof Target.Request request) {
            return denied(request);
        }
        if (target instanceof Target.Grant grant) {
            return cloud(grant);
        }
        if (target instanceof Target.Api api) {
            return failure.cause() == FinalCause.API_DOWN ? down(api) : unserved(api);
        }
        if (target instanceof Target.Named named && named.kind().matches("secret|configmap")) {
            site.finding()
                    .rootedAt(ObjectRef.of(named.kind().equals("secret") ? "Secret" : "ConfigMap", "", named.name()));
        }
        return false;
    }

    private boolean denied(Target.Request request) {
        String[] parts = Strings.CS.removeStart(request.user(), ACCOUNT).split(":", 2);
        if (!request.user().startsWith(ACCOUNT) || parts.length < 2) {
            return request.user().equals("system:anonymous")
                    && site.settle(
                            "It sends no credentials, or none that the server knows.",
                            "Give it its service account's token, or a valid kubeconfig.");
        }
        ObjectRef account = ObjectRef.of("ServiceAccount", parts[0], parts[1]);
        List<String> words = Lists.newArrayList(
                "auth", "can-i", request.verb(), request.qualifiedResource(), "--as=" + request.user());
        Optional.of(StringUtils.substringAfter(request.resource(), "/"))
                .filter(sub -> !sub.isEmpty())
                .ifPresent(sub -> words.add("--subresource=" + sub));
        words.addAll(request.namespace().isEmpty() ? List.of("--all-namespaces") : List.of());
        site.finding().check("See whether it may now", Lookup.in(request.namespace(), words.toArray(String[]::new)));
        Optional<String> misbound = misbound(account);
        if (misbound.isPresent()) {
            return site.settleAt(
                    account,
                    misbound.get(),
                    "Correct the subject's namespace in that binding to " + account.namespace() + ".");
        }
        String rule =
                "verb " + request.verb() + " on " + request.resource() + " of API group \"" + request.group() + "\"";
        String role = request.namespace().isEmpty()
                ? "a ClusterRole, with a ClusterRoleBinding,"
                : "a Role in namespace " + request.namespace() + ", with a RoleBinding,";
        return site.settleAt(
                account,
                account.name().equals("default")
                        ? "It runs as its namespace's default service account, which has no rights."
                        : "No role that is bound to that service account has the rule.",
                "Grant " + rule + " in " + role
                        + (account.name().equals("default")
                                ? " to a service account of its own, and set serviceAccountName."
                                : " to " + account.label() + "."));
    }

    /** Manifests that are applied to another namespace than they were written for still bind the old one. */
    private Optional<String> misbound(ObjectRef account) {
        Context apart = site.context().nextLink();
        return Stream.of("ClusterRoleBinding", "RoleBinding")
                .filter(kind -> !account.name().equals("default"))
                .flatMap(kind -> apart.kindOf(ObjectRef.of(kind, "", "")).found().stream())
                .flatMap(kind ->
                        apart.list(Query.of(kind, kind.namespaced() ? account.namespace() : "")).items().stream())
                .flatMap(binding -> {
                    List<String> homes = Json.MAPPER
                            .<JsonNode>valueToTree(binding)
                            .path("subjects")
                            .valueStream()
                            .filter(subject -> subject.path("name").asString("").equals(account.name()))
                            .map(subject -> subject.path("namespace").asString(account.namespace()))
                            .toList();
                    return homes.stream()
                            .limit(homes.contains(account.namespace()) ? 0 : 1)
                            .filter(home -> apart.get(ServiceAccount.class, home, account.name())
                                    .found()
                                    .isEmpty())
                            .map(home -> ObjectRef.of(binding).label() + " names a service account " + account.name()
                                    + " in namespace " + home + " instead.");
                })
                .findFirst();
    }

    private boolean cloud(Target.Grant grant) {
        Optional<ServiceAccount> account = site.facts().account().found();
        Optional<String> role = account.flatMap(found -> ROLE_ANNOTATIONS.stream()
                .map(found.getMetadata().getAnnotations()::get)
                .filter(Objects::nonNull)
                .findFirst());
        if (NODE_ROLE.matcher(grant.identity()).find()) {
            return site.settle(
                    "That is the node's role, so the pod has no cloud identity of its own"
                            + (role.isPresent() ? ", although its service account names one." : "."),
                    role.isPresent()
                            ? "Delete the pod: a role is injected only when a pod is created."
                            : "Give its service account an IAM role that allows the action, and delete the pod. Or add the action to the node's role.");
        }
        // Each session of a role has a name of its own.
        Optional.of(grant.identity().replaceFirst("(:assumed-role/[^/]++)/.*", "$1"))
                .filter(name -> !name.isEmpty())
                .or(() -> role)
                .ifPresent(name -> site.finding()
                        .rootedAt(ObjectRef.of("CloudIdentity", "", site.facts().quote(name))));
        site.finding()
                .because(role.map(name -> "Its service account names the cloud identity "
                        + site.facts().quote(name) + "."));
        return false;
    }

    private boolean down(Target.Api api) {
        ObjectRef service = ObjectRef.of("APIService", "", api.version() + "." + api.group());
        site.finding()
                .rootedAt(service)
                .waitsOn(service)
                .check("See why it is not available", Lookup.describe(service));
        return false;
    }

    private boolean unserved(Target.Api api) {
        site.finding().check("See which APIs the cluster serves", Lookup.in("", "api-versions"));
        if (api.group().isEmpty()) {
            return false;
        }
        if (Groups.isBuiltIn(api.group())) {
            return site.settle(
                    "That is one of Kubernetes' own APIs, so the program was made for another version of Kubernetes.",
                    api.version().contains("beta")
                            ? "Upgrade the program to a release that supports this cluster, which has removed that version."
                            : "Run a release of the program that supports this cluster's version, or upgrade the cluster.");
        }
        String name = (api.name().isEmpty() ? "" : api.name() + ".") + api.group();
        site.finding().rootedAt(ObjectRef.of("CustomResourceDefinition", "", name));
        return false;
    }
}
