/** Whole-pipeline workloads, on the public API alone. */
@NullMarked
package dev.tailrace.benchmarks;

import org.jspecify.annotations.NullMarked;
