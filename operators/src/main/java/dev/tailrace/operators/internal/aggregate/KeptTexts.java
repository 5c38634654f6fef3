package dev.tailrace.operators.internal.aggregate;

import dev.tailrace.operators.internal.expr.Registers;

/** Holds the long texts of the current group, which do not fit its words. Each aggregate has its own slot. */
public interface KeptTexts {
    /** Replaces the slot's text with one whose home is the registers, and returns the word to put in the state. */
    long keep(int slot, long text, Registers registers);

    /** Turns a word that {@link #keep} returned back into a text whose home is the registers. */
    long recall(int slot, long kept, Registers registers);
}
