package dev.unstick.signal;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A step backwards in a pod's life. The earlier phase is absent when only the kubelet's patch was seen. */
public record Regression(
        Instant at,
        @Nullable String from,
        String to,
        @Nullable String reporter) {}
