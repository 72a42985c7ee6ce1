/** JSON as it arrives: split into records without parsing, read member by member, bound to types on demand. */
@NullMarked
package dev.unstick.json;

import org.jspecify.annotations.NullMarked;
