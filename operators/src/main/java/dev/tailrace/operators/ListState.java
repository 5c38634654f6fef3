package dev.tailrace.operators;

import dev.tailrace.operators.internal.process.Slot;

/**
 * A handle on a {@link Processor}'s state of a list of rows for each key. Handlers reach it through their context.
 *
 * <p>Immutable, and valid only with the processor that declared it.
 */
public final class ListState {
    final Slot slot;

    ListState(Slot slot) {
        this.slot = slot;
    }
}
