package dev.unstick.rules.service;

import static java.util.Objects.requireNonNullElse;

import dev.unstick.diagnosis.Finding;
import dev.unstick.knowledge.Failure;
import dev.unstick.knowledge.FinalCause;
import dev.unstick.knowledge.Target;
import dev.unstick.model.ContainerView;
import dev.unstick.model.ObjectRef;
import dev.unstick.model.PodView;
import dev.unstick.model.Query;
import dev.unstick.model.Times;
import dev.unstick.rules.Context;
import dev.unstick.rules.network.ServiceRoute;
import dev.unstick.rules.pod.Facts;
import dev.unstick.rules.pod.RestartLoop;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.Service;
import java.time.Instant;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Infers which Service a container waits for, from the names that it is given and the errors that it prints. */
public final class Dependencies {

    private static final Pattern HOST =
            Pattern.compile("(?<![\\w.-])([a-z][a-z0-9-]{0,62}+)(?:\\.([a-z0-9-]{1,63}+))?+(?!\\w)");
    private static final Pattern ADDRESS_SETTING =
            Pattern.compile("(?i)HOST|ADDR|UR[LI]|SERVER|ENDPOINT|SERVICE|BROKER|DSN|CONN");
    private static final Pattern ADDRESS = Pattern.compile("://|[a-z0-9]:\\d{2}|\\.svc\\b");
    private static final Pattern NO_ANSWER = Pattern.compile(
            "(?i)refused|timed? ?out|unreachable|no such host|no route|resolve|UnknownHost|ENOTFOUND|(?:not|to|n't) (?:connect|reach)|link failure|waiting for|unavailable");
    private static final Pattern UNREACHED = Pattern.compile("(?i)not connect|to connect|resol[vu]|lookup|host");
    private static final int MOST_NAMES = 200;

    private Dependencies() {}

    /** A container that prints something, and nothing of a failed connection, fails for a reason of its own. */
    private static boolean mayWait(List<String> said) {
        return said.isEmpty()
                || said.stream().anyMatch(line -> NO_ANSWER.matcher(line).find());
    }

    /** Lets the chain go on from a container that fails to a Service that it names and that is down. */
    public static Finding ofFailing(Finding finding, Facts facts, ContainerView container, List<String> said) {
        finding.because(ownResolver(facts.pod(), said));
        return mayWait(said) ? ofWaiting(finding, facts, container, said) : finding;
    }

    /** The same for one that is known to be waiting for something. */
    public static Finding ofWaiting(Finding finding, Facts facts, ContainerView container, List<String> said) {
        PodView pod = facts.pod();
        Context context = facts.context();
        List<Service> named = Stream.concat(
                        said.stream().filter(NO_ANSWER.asPredicate()), settingsOf(pod, container.name()))
                .flatMap(text -> HOST.matcher(text).results())
                .map(host -> Arrays.asList(host.group(1), host.group(2)))
                .distinct()
                .limit(MOST_NAMES)
                .flatMap(host -> serviceOf(host.get(0), host.get(1), pod, context).stream())
                .filter(service -> !Backends.selects(service, pod.metadata().getLabels()))
                .toList();
        return named.stream()
                .filter(service -> Backends.isDown(service, context))
                .map(ObjectRef::of)
                .findFirst()
                .map(service -> finding.because("This is an inference: " + StringUtils.uncapitalize(container.title())
                                + " names " + service.label()
                                + ", which has no ready endpoint, so it probably waits for that.")
                        .waitsOn(service))
                .or(() -> named.stream()
                        .flatMap(service -> recovered(finding, facts, container, service).stream())
                        .findFirst())
                .or(() -> named.stream()
                        .distinct()
                        .filter(service -> finding.fact(Failure.class)
                                .filter(read -> read.target() instanceof Target.Address)
                                .isEmpty())
                        .filter(service -> isCutOff(finding, facts, container, said, service))
                        .findFirst()
                        .map(service -> finding))
                .orElse(finding);
    }

    /** A Service that is well counts only where the container is seen to call it: in its errors, or in what an init container runs. */
    private static boolean isCutOff(
            Finding finding, Facts facts, ContainerView container, List<String> said, Service service) {
        Pattern call = Pattern.compile("(?<![\\w.-])"
                + Pattern.quote(ObjectRef.of(service).name()) + "(?![\\w-])[\\w.-]{0,253}+(?::| port | )(\\d{1,5})\\b");
        return Stream.concat(
                        said.stream().filter(NO_ANSWER.asPredicate()),
                        container.role() == ContainerView.Role.INIT && said.isEmpty()
                                ? settingsOf(facts.pod(), container.name())
                                : Stream.empty())
                .flatMap(text -> call.matcher(text).results())
                .findFirst()
                .filter(port -> ServiceRoute.explain(
                        finding,
                        facts.pod(),
                        service,
                        Integer.parseInt(port.group(1)),
                        FinalCause.UNREACHED,
                        facts.context()))
                .isPresent();
    }

    /** The container has not had a try since the Service came back, so the root stays where it was. */
    private static Optional<Finding> recovered(Finding finding, Facts facts, ContainerView container, Service service) {
        Optional<Instant> ended = container
                .lastEndedAt()
                .filter(at -> !container.isRunning() && !facts.pod().isFinished());
        Function<PodView, Instant> readySince = pod -> pod.changedAt("Ready").orElse(Instant.MIN);
        return ended.flatMap(at -> Backends.podsOf(service, facts.context()).items().stream()
                        .filter(PodView::isReady)
                        .min(Comparator.comparing(readySince))
                        .filter(first -> readySince.apply(first).isAfter(at)))
                .map(first -> finding.reworded("The cause is probably gone: "
                                + ObjectRef.of(service).label() + " has been ready since "
                                + Times.show(readySince.apply(first))
                                + ", and the container has not been tried since. The next try is by "
                                + Times.show(RestartLoop.nextTry(container, ended.orElseThrow())) + ".")
                        .because(finding.summary())
                        .quoting(finding.log())
                        .rootedAt(new Facts(first, facts.context())
                                .workload()
                                .in(first.ref().namespace()))
                        .fix("Change nothing, and wait for that try. Deleting the pod ends the wait sooner."));
    }

    /** Many clients say only that they could not connect when it was the name that they could not look up. */
    private static Optional<String> ownResolver(PodView pod, List<String> said) {
        String policy = requireNonNullElse(pod.spec().getDnsPolicy(), "ClusterFirst");
        boolean onHost =
                policy.equals("ClusterFirst") && Boolean.TRUE.equals(pod.spec().getHostNetwork());
        return Optional.of("It does not use the cluster's DNS (dnsPolicy " + policy
                        + (onHost ? " on the host's network" : "") + "), so the names of Services may not resolve.")
                .filter(fact -> (onHost || !policy.startsWith("ClusterFirst"))
                        && said.stream().anyMatch(UNREACHED.asPredicate()));
    }

    private static boolean isAddress(EnvVar env) {
        return env.getValue() != null
                && (ADDRESS_SETTING.matcher(String.valueOf(env.getName())).find()
                        || ADDRESS.matcher(env.getValue()).find());
    }

    private static Stream<String> settingsOf(PodView pod, String name) {
        return pod.containerSpecs().stream()
                .filter(container -> name.equals(container.getName()))
                .flatMap(container -> Stream.of(
                                container.getCommand().stream().skip(1),
                                container.getArgs().stream(),
                                container.getEnv().stream()
                                        .filter(Dependencies::isAddress)
                                        .map(EnvVar::getValue))
                        .flatMap(texts -> texts));
    }

    /** A name with a dot is in another namespace, or is no Service at all; one list of the namespaces tells which. */
    private static Optional<Service> serviceOf(String name, @Nullable String domain, PodView pod, Context context) {
        String home = domain == null ? pod.ref().namespace() : domain;
        if (!home.equals(pod.ref().namespace())
                && context.isLive()
                && !namespaces(context).contains(home)) {
            return Optional.empty();
        }
        return Optional.ofNullable(context.once(
                        List.of(Dependencies.class, home),
                        apart -> apart.list(Query.of(Service.class, home)).items().stream()
                                .collect(Collectors.toMap(
                                        service -> ObjectRef.of(service).name(),
                                        service -> service,
                                        (first, again) -> first)))
                .get(name));
    }

    private static Set<String> namespaces(Context context) {
        return context.once(
                List.of(Dependencies.class),
                apart -> apart.list(Query.of(Namespace.class, "").onlyMetadata()).items().stream()
                        .map(namespace -> namespace.getMetadata().getName())
                        .collect(Collectors.toSet()));
    }
}
