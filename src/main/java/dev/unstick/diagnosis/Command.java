package dev.unstick.diagnosis;

/** A line to paste into a shell, and what it is for. */
public record Command(String purpose, String command) {}
