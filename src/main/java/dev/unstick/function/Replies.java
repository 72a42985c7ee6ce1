package dev.unstick.function;

import io.cloudevents.CloudEvent;
import java.util.List;

/** The events that one invocation gave rise to, in order. */
public record Replies(List<CloudEvent> events) {

    static final Replies NONE = new Replies(List.of());

    static Replies of(CloudEvent event) {
        return new Replies(List.of(event));
    }
}
