/** Arithmetic on times and durations. Not for users. */
@NullMarked
package dev.tailrace.core.internal.time;

import org.jspecify.annotations.NullMarked;
