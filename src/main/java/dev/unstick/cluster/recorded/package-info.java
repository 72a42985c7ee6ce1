/** A cluster rebuilt from what was recorded of it. The order in which records arrive makes no difference. */
@NullMarked
package dev.unstick.cluster.recorded;

import org.jspecify.annotations.NullMarked;
