/** Exact arithmetic that allocates nothing. Not for users. */
@NullMarked
package dev.tailrace.operators.internal.math;

import org.jspecify.annotations.NullMarked;
