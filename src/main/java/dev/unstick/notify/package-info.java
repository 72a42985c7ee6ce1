/** The receivers, each under its own rate limit, retry and circuit breaker. */
@NullMarked
package dev.unstick.notify;

import org.jspecify.annotations.NullMarked;
