/** The keyed processor: a user's handlers, with their state, timers and outputs. */
@NullMarked
package dev.tailrace.operators.internal.process;

import org.jspecify.annotations.NullMarked;
