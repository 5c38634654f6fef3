package dev.tailrace.core.internal.input;

/** Is told of each turn of the sequencer, between rows. */
public interface Lookout {
    /** It must not allocate or wait. */
    void turned(boolean foundWork);
}
