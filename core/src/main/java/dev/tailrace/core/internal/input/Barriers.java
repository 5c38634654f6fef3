package dev.tailrace.core.internal.input;

/** The sequencer's side of checkpoints. */
public interface Barriers {
    /** Whether a barrier is wanted. It costs one volatile read. */
    boolean isDue();

    /** Sends a barrier that is due, between two entries. It first runs {@code catchUp} if someone is waiting for it. */
    void send(Runnable catchUp);

    /** Asks for the job's last checkpoint, and returns whether that has been written. */
    boolean tryLast();

    /** The sequencer has stopped. */
    void close();
}
