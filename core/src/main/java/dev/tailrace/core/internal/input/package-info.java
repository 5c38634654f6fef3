/** The sequencer, which puts all input in one order, and what feeds it. Not for users. */
@NullMarked
package dev.tailrace.core.internal.input;

import org.jspecify.annotations.NullMarked;
