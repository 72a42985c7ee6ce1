/** One small class for each cause. */
@NullMarked
package dev.unstick.diagnosis.rule;

import org.jspecify.annotations.NullMarked;
