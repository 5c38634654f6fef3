package dev.tailrace.operators;

import dev.tailrace.operators.internal.process.Slot;

/**
 * A handle on a {@link Processor}'s state of one row for each key. Handlers reach it through their context.
 *
 * <p>Immutable, and valid only with the processor that declared it.
 */
public final class ValueState {
    final Slot slot;

    ValueState(Slot slot) {
        this.slot = slot;
    }
}
