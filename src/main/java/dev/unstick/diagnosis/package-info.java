/** Facts about a pod and a time go in, and its cause comes out. Nothing here sees a client or a clock. */
@NullMarked
package dev.unstick.diagnosis;

import org.jspecify.annotations.NullMarked;
