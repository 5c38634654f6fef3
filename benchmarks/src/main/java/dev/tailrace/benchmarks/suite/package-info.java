/** Runs the trials side by side, keeps their results, and makes tables and charts of them. */
@NullMarked
package dev.tailrace.benchmarks.suite;

import org.jspecify.annotations.NullMarked;
