/** A job for a Flink cluster. */
@NullMarked
package dev.tailrace.examples.flink;

import org.jspecify.annotations.NullMarked;
