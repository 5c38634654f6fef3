package dev.tailrace.operators;

import dev.tailrace.operators.internal.process.Slot;

/** A handle on a {@link Processor}'s state of one row for each key. Handlers reach it through their context. */
public final class ValueState {
    final Slot slot;

    ValueState(Slot slot) {
        this.slot = slot;
    }
}
