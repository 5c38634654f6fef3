/** JMH benchmarks of single steps, on the public API alone. */
@NullMarked
package dev.tailrace.benchmarks.jmh;

import org.jspecify.annotations.NullMarked;
