/**
 * Running jobs: their options, publishers, counters and failures.
 *
 * <p>A time in a {@code long} is nanoseconds since the epoch. The interfaces here are for calling, not for
 * implementing.
 */
@NullMarked
package dev.tailrace.core.job;

import org.jspecify.annotations.NullMarked;
