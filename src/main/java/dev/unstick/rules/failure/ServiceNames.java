package dev.unstick.rules.failure;

import com.google.common.base.Splitter;
import dev.unstick.knowledge.Target;
import dev.unstick.model.Known;
import dev.unstick.model.ObjectRef;
import dev.unstick.model.Query;
import dev.unstick.rules.Context;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.Service;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Reads a host as the cluster's DNS would. */
final class ServiceNames {

    private ServiceNames() {}

    static Known<Service> find(Target.Address address, String home, Context context) {
        if (address.isNumeric()) {
            return Optional.ofNullable(context.nextLink()
                            .once(List.of(ServiceNames.class, Service.class), ServiceNames::byAddress)
                            .get(address.host()))
                    .<Known<Service>>map(Known.Present::new)
                    .orElse(new Known.Unknown<>());
        }
        return meantBy(address, home, context)
                .map(ref -> context.get(Service.class, ref.namespace(), ref.name()))
                .orElse(new Known.Unknown<>());
    }

    private static Map<String, Service> byAddress(Context context) {
        return context.list(Query.of(Service.class, "")).items().stream()
                .filter(service ->
                        service.getSpec() != null && service.getSpec().getClusterIP() != null)
                .collect(Collectors.toMap(
                        service -> service.getSpec().getClusterIP(), service -> service, (first, again) -> first));
    }

    /** Empty for an address, and for a name outside the cluster. */
    static Optional<ObjectRef> meantBy(Target.Address address, String home, Context context) {
        List<String> labels = Splitter.on('.').splitToList(address.host().toLowerCase(Locale.ROOT));
        boolean marked = labels.indexOf("svc") > 0;
        List<String> own = marked ? labels.subList(0, labels.indexOf("svc")) : labels;
        // A StatefulSet's member goes by its own name before its Service's.
        boolean member =
                own.size() > 2 || (own.size() == 2 && !marked && own.get(0).matches(".*-\\d++"));
        List<String> name = member ? own.subList(1, own.size()) : own;
        String namespace = name.size() == 1 ? home : name.get(1);
        boolean inside = marked
                || namespace.equals(home)
                || context.nextLink()
                        .get(Namespace.class, "", namespace)
                        .found()
                        .isPresent();
        return Optional.of(ObjectRef.of("Service", namespace, name.get(0)))
                .filter(ref -> !address.isNumeric() && name.size() <= 2 && inside && ref.hasValidNames());
    }
}
