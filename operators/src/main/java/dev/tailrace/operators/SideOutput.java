package dev.tailrace.operators;

import dev.tailrace.operators.internal.process.Slot;

/**
 * A handle on a further output of a {@link Processor}, with a schema of its own.
 *
 * <p>Immutable, and valid only with the processor that declared it.
 */
public final class SideOutput {
    final Slot slot;

    SideOutput(Slot slot) {
        this.slot = slot;
    }
}
