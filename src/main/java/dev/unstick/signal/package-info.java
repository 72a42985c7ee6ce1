/** Audit records and watched changes, turned into redacted hints that point at a pod. */
@NullMarked
package dev.unstick.signal;

import org.jspecify.annotations.NullMarked;
