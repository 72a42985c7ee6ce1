/** The CloudEvents that pass between the functions, and how they are written down. */
@NullMarked
package dev.unstick.event;

import org.jspecify.annotations.NullMarked;
