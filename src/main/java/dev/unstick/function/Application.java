package dev.unstick.function;

import dev.unstick.config.Settings;
import dev.unstick.json.BadInputException;
import java.time.Clock;
import java.util.function.Supplier;
import org.springframework.beans.factory.BeanCreationException;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;

/**
 * The Spring context of one run. Its configuration is imported by name and its beans are made on first use: scanning
 * and auto-configuration would cost seconds at each cold start, and would add a router that request headers can steer.
 */
public final class Application implements AutoCloseable {
    private final AnnotationConfigApplicationContext context = new AnnotationConfigApplicationContext() {
        /** Nothing is translated, and the default source would go through every locale that the JDK has. */
        @Override
        protected void initMessageSource() {}
    };

    public Application(Settings settings, RunMode mode, Clock clock, Observer observer) {
        context.register(FunctionConfiguration.class);
        with(Settings.class, settings)
                .with(RunMode.class, mode)
                .with(Clock.class, clock)
                .with(Observer.class, observer);
    }

    /** Supplies the cluster, or replaces one of {@link StandbyConfiguration}'s beans. */
    public <T> Application with(Class<T> type, T bean) {
        context.registerBean(type.getName(), type, () -> bean);
        return this;
    }

    /** The first call starts the context. */
    public <T> T get(Class<T> type) {
        if (!context.isActive()) {
            context.refresh();
        }
        return unwrapped(() -> context.getBean(type));
    }

    void make(String bean) {
        unwrapped(() -> context.getBean(bean));
    }

    /** A bean that refuses a setting has said why in words that a user can act on. */
    private static <T> T unwrapped(Supplier<T> bean) {
        try {
            return bean.get();
        } catch (BeanCreationException e) {
            throw e.getMostSpecificCause() instanceof BadInputException refusal ? refusal : e;
        }
    }

    @Override
    public void close() {
        context.close();
    }
}
