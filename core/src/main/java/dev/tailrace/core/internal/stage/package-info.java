/** Operators fused on a thread, and the rings, splits and merges between threads. Not for users. */
@NullMarked
package dev.tailrace.core.internal.stage;

import org.jspecify.annotations.NullMarked;
