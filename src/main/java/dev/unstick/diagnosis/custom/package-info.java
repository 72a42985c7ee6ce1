/** Rules that an operator writes in CEL. Nothing here is loaded unless the policy has one. */
@NullMarked
package dev.unstick.diagnosis.custom;

import org.jspecify.annotations.NullMarked;
