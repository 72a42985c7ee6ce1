package dev.unstick.diagnosis;

import java.util.Locale;

/** How much a cause matters, least first. */
public enum Severity {
    INFO,
    WARNING,
    CRITICAL;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
