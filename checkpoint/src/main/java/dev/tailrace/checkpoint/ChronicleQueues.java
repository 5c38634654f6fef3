package dev.tailrace.checkpoint;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.io.SequencedSink;
import dev.tailrace.core.io.Sink;
import dev.tailrace.core.io.Source;
import java.nio.file.Path;
import java.util.concurrent.ThreadFactory;

/** A job's output as a log on Chronicle Queue, and two ways to read it. Each instance serves one job at a time. */
public final class ChronicleQueues {
    private ChronicleQueues() {}

    /**
     * Appends each result exactly once, with its number, change kind and checksum, to a log in a directory on a local
     * disk. A result is readable, and survives the death of the process, as soon as it is written.
     *
     * <p>It keeps other writers out, refuses a log of another schema, and marks the end when the job finishes. One daemon
     * thread readies room ahead of it.
     */
    public static SequencedSink sink(Path directory) {
        return sink(directory, work -> {
            Thread thread = new Thread(work);
            thread.setDaemon(true);
            return thread;
        });
    }

    /** As {@link #sink(Path)}, with its one thread from this factory. */
    public static SequencedSink sink(Path directory, ThreadFactory threads) {
        return new QueueSink(
                requireNonNull(directory, "directory"), requireNonNull(threads, "threads"), QueueSink.SEGMENT_BYTES);
    }

    /**
     * Follows the log of a {@link #sink(Path) sink} in this or another process, from its oldest result. It waits for a log
     * that is not there yet, ends at the end mark, and after a restart goes on where it was. The log must hold an
     * append-only stream of the input's schema.
     */
    public static Source source(Path directory) {
        return new QueueSource(requireNonNull(directory, "directory"));
    }

    /**
     * For a {@link Journal replay}: compares each result with what a {@link #sink(Path) sink} recorded, and fails the job
     * at the first that differs, or if the replay gives more or fewer. It changes nothing.
     */
    public static Sink verifier(Path directory) {
        return new Verifier(requireNonNull(directory, "directory"));
    }
}
