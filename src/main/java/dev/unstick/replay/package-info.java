/** Reads whatever an operator has saved, and runs it through the functions. */
@NullMarked
package dev.unstick.replay;

import org.jspecify.annotations.NullMarked;
