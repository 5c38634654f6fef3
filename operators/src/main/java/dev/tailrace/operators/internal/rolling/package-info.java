/** Aggregates over a frame that moves with each row, and functions of the rows before it. */
@NullMarked
package dev.tailrace.operators.internal.rolling;

import org.jspecify.annotations.NullMarked;
