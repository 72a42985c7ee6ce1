package dev.unstick.http;

import io.cloudevents.CloudEvent;
import java.util.List;
import java.util.Optional;

/** What stands behind the routes: all five functions, or one of them and a Broker. */
public interface Backend extends AutoCloseable {

    /** Takes over the signals of an audit batch, or throws if it cannot. */
    void handOn(List<CloudEvent> signals);

    /** Does what the event calls for, and returns the reply if there is one. */
    Optional<CloudEvent> handle(CloudEvent event);

    /** A batch can have no reply, so only a backend that never gives one can take it. */
    boolean takesBatches();

    /** Finishes what has been taken on. */
    @Override
    void close();
}
