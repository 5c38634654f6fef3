/** Reads a running job from outside, for its metrics and its diagnosis. Nothing here makes a stage wait. */
@NullMarked
package dev.tailrace.core.internal.watch;

import org.jspecify.annotations.NullMarked;
