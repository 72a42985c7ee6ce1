/** What a pod's own object says about it. */
@NullMarked
package dev.unstick.pod;

import org.jspecify.annotations.NullMarked;
