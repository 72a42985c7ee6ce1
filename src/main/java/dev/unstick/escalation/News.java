package dev.unstick.escalation;

/** Something that has happened to an incident. */
public sealed interface News permits Escalation, Resolution {}
