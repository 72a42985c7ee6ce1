/** The five functions, as Spring Cloud Function beans, and the router that joins them in one process. */
@NullMarked
package dev.unstick.function;

import org.jspecify.annotations.NullMarked;
