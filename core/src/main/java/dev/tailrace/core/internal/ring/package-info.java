/** Frames, and the queues that carry them. Not for users. */
@NullMarked
package dev.tailrace.core.internal.ring;

import org.jspecify.annotations.NullMarked;
