package dev.tailrace.core.io;

/**
 * Feeds one input of a job. An instance serves one job.
 *
 * <p>Threading: {@link #open} runs on the thread that starts the job; every later call is made by one thread at a time.
 * An exception from any method fails the job.
 */
public interface Source {
    /** What one {@link #poll} achieved. */
    enum Progress {
        /** It did some work, and should be polled again at once. */
        EMITTED,
        /** It had nothing for now. The engine does the waiting. */
        NOTHING,
        /** It has nothing more, ever. What this poll emitted still counts. */
        ENDED
    }

    /**
     * Whether the source ends by itself, as a file does. Bounded sources are read furthest-behind first, and are never
     * taken for idle.
     */
    default boolean bounded() {
        return false;
    }

    /**
     * Whether {@link #poll} may block, on I/O for example. A threaded job gives such a source a thread and a ring of its
     * own, and interrupts that thread to stop it. An inline job polls it like any other.
     */
    default boolean blocking() {
        return false;
    }

    /** Declares the source's splits and position, and opens what it reads. */
    default void open(SourceContext context) throws Exception {}

    /** Emits the rows that are at hand, up to a few hundred, and returns. It must not wait for more. */
    Progress poll(SourceContext context) throws Exception;

    /** Called once if {@link #open} was, however the job ends. */
    default void close() throws Exception {}
}
