/** What a run found, as text for a terminal and as a page for a postmortem. */
@NullMarked
package dev.unstick.report;

import org.jspecify.annotations.NullMarked;
