/** Summaries of bounded size that merge, and the approximate aggregates that read them. */
@NullMarked
package dev.tailrace.operators.internal.sketch;

import org.jspecify.annotations.NullMarked;
