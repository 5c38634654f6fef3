/** Running jobs: their options, publishers, counters and failures. */
@NullMarked
package dev.tailrace.core.job;

import org.jspecify.annotations.NullMarked;
