/** The command line. */
@NullMarked
package dev.unstick.cli;

import org.jspecify.annotations.NullMarked;
