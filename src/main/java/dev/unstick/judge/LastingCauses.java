package dev.unstick.judge;

import dev.unstick.rules.Criteria;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The causes that waiting seldom mends. Any other may be a slow start or an autoscaler at work. */
public final class LastingCauses {

    public static final Duration SOON = Duration.ofSeconds(30);

    private static final List<String> NAMES = List.of(
            "ImagePullFailed",
            "ImageRunsAsRoot",
            "ConfigMissing",
            "ContainerStartFailed",
            "CrashLooping",
            "StatefulSetRevisionStuck",
            "AdmissionDenied",
            "WebhookUnavailable",
            "QuotaExceeded",
            "LimitRangeViolated",
            "PodSecurityViolated",
            "ReferenceMissing",
            "PodCreationRefused",
            "PodsKeepFailing",
            "StorageClassMissing");

    private LastingCauses() {}

    public static boolean includes(String cause) {
        return NAMES.contains(cause);
    }

    /** The thresholds for somebody who is watching: short for these, unless the policy sets one. */
    public static Map<String, Duration> thresholds(Criteria given) {
        Map<String, Duration> thresholds = new HashMap<>(given.thresholds());
        NAMES.forEach(cause -> thresholds.putIfAbsent(cause, Collections.min(List.of(SOON, given.stuckAfter()))));
        return thresholds;
    }
}
