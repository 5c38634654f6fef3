package dev.tailrace.core.internal.input;

/** A recorded input log, which a job reads in place of its publishers and sources. */
public interface Playback {
    /** Applies up to {@code limit} entries, and returns how many it did. */
    int play(int limit);

    boolean hasEnded();

    /** Whether the input is to be ended where the recording ends. */
    boolean finishes();
}
