package dev.tailrace.benchmarks;

import java.util.function.Consumer;

/** Something that does a row's work on the calling thread, as a {@link TailTrial} drives it. */
interface InlineEngine {
    Run start();

    /** Calls {@code feed} several times, each with a scratch run whose results are dropped. */
    void warmUp(Consumer<Run> feed);

    /** One life of the engine, from no state. */
    interface Run extends AutoCloseable {
        void accept(Trade trade);

        /** Fires every window that is open. */
        void flush();

        /** Adds what only this engine can report. */
        default void describe(Figures figures) {}

        @Override
        default void close() {}
    }
}
