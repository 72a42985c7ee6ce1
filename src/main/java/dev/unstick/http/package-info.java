/** The HTTP service: the audit route, the CloudEvents route, health and metrics. */
@NullMarked
package dev.unstick.http;

import org.jspecify.annotations.NullMarked;
