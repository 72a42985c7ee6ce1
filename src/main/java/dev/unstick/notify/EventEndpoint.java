package dev.unstick.notify;

import dev.unstick.escalation.Escalation;
import dev.unstick.escalation.News;
import dev.unstick.escalation.Receiver;
import dev.unstick.escalation.Resolution;
import dev.unstick.event.Events;
import dev.unstick.event.Wire;
import dev.unstick.policy.ReceiverSpec;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Supplier;

/** Any endpoint that takes CloudEvents, in structured mode. */
final class EventEndpoint implements Receiver {

    private final Courier courier;
    private final Supplier<String> token;
    private final Events events;

    EventEndpoint(ReceiverSpec spec, Events events) {
        this.courier = new Courier(spec.url(), 50, Duration.ofSeconds(1));
        this.token = spec.key();
        this.events = events;
    }

    @Override
    public Manner manner() {
        return Manner.CHAT;
    }

    @Override
    public void fire(Escalation incident) {
        post(incident);
    }

    @Override
    public void resolve(Escalation incident, Instant at) {
        post(new Resolution(incident.key(), incident.cause(), incident.openedAt(), at));
    }

    private void post(News news) {
        courier.post(Wire.STRUCTURED, Wire.write(events.of(news)), token.get());
    }
}
