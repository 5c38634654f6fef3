/** Checkpoints and the journal: writing them, and starting a job from them. Not for users. */
@NullMarked
package dev.tailrace.core.internal.recovery;

import org.jspecify.annotations.NullMarked;
