package dev.unstick.rules.service;

import dev.unstick.rules.Cause;
import dev.unstick.rules.DeletionHeld;
import dev.unstick.rules.ObjectAnalyzer;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.discovery.v1.EndpointSlice;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicy;
import java.util.List;

/** Services. One with nothing behind it is a fault only where something waits on it. */
public final class ServiceAnalyzer extends ObjectAnalyzer<Service> {

    public ServiceAnalyzer() {
        super(Service.class, List.of(Cause.warning(new NoReadyEndpoints()), Cause.warning(new DeletionHeld())));
    }

    @Override
    public List<Class<? extends HasMetadata>> reads() {
        return List.of(Service.class, EndpointSlice.class, NetworkPolicy.class);
    }
}
