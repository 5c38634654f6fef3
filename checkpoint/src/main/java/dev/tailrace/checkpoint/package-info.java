/** Checkpoints, the input journal and exactly-once output, on Chronicle Queue. */
@NullMarked
package dev.tailrace.checkpoint;

import org.jspecify.annotations.NullMarked;
