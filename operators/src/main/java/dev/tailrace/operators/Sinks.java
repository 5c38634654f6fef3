package dev.tailrace.operators;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.internal.plan.ReplySink;
import dev.tailrace.core.internal.plan.SinkBatching;
import dev.tailrace.core.internal.specialize.Specializer;
import dev.tailrace.core.internal.time.Durations;
import dev.tailrace.core.io.CompleteSink;
import dev.tailrace.core.io.OutputMode;
import dev.tailrace.core.io.ResultBatch;
import dev.tailrace.core.io.Sink;
import dev.tailrace.core.io.SinkContext;
import dev.tailrace.core.job.Publisher;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.Schema;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.lang.invoke.MethodHandles;
import java.time.Duration;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Sinks that call a function, print, or collect. A {@link Row} handed to a function is valid only during the call.
 *
 * <p>A function is called as a {@link Sink} is, by one thread at a time for each output. If it serves several outputs
 * or jobs at once, it must be thread-safe.
 */
public final class Sinks {
    private Sinks() {}

    /** Calls a function for each row of an append-only stream. */
    public static Sink forEach(Consumer<Row> action) {
        return Specializer.instance(MethodHandles.lookup(), Sink.class, CallbackSink.class, requireNonNull(action));
    }

    /** Calls a function with a record for each row of an append-only stream; see {@link Schema#reader}. Allocates. */
    public static <T extends Record> Sink forEach(Class<T> type, Consumer<? super T> action) {
        return new RecordSink<>(type, requireNonNull(action));
    }

    /** Calls a function for each insert, new value and delete. Each replaces the row that has the same key. */
    public static Sink updates(BiConsumer<Row, SinkContext> action) {
        return changes(OutputMode.UPDATE, action);
    }

    /** Calls a function for every row of the changelog, the old values of updated rows included. */
    public static Sink changelog(BiConsumer<Row, SinkContext> action) {
        return changes(OutputMode.RETRACT, action);
    }

    /**
     * Calls a function with the whole table, at an interval of processing time and at the end of the input. Allocates; a {@link
     * CompleteSink} of your own need not.
     */
    public static Sink complete(Duration interval, Consumer<List<Row>> action) {
        return new WholeTableSink(
                Durations.positive("The interval of complete mode", interval), requireNonNull(action));
    }

    /**
     * A table that other threads can read by key. An updating stream has a key of its own. For an append-only one, name the
     * columns of a key, and the table holds the latest row of each.
     */
    public static TableSink table(String... key) {
        return new LiveTable(List.of(key));
    }

    /**
     * Hands over the changelog in batches of up to this many rows, and the rest at the end. A change is never split: one with
     * more rows is a batch by itself, and one with more than 10,000,000 fails the job.
     */
    public static Sink batches(int rows, ResultBatch.Handler handler) {
        return batches(OutputMode.RETRACT, rows, null, handler);
    }

    /** As {@link #batches(int, ResultBatch.Handler)}, and also once a row has waited for the interval, in processing time. */
    public static Sink batches(int rows, Duration interval, ResultBatch.Handler handler) {
        return batches(OutputMode.RETRACT, rows, requireNonNull(interval), handler);
    }

    /** Batches in any mode but complete. With a null interval they go by count alone. */
    public static Sink batches(OutputMode mode, int rows, @Nullable Duration interval, ResultBatch.Handler handler) {
        return new SinkBatching(requireNonNull(mode), rows, interval, requireNonNull(handler), SinkBatching.MAX_ROWS);
    }

    /**
     * Prints the changelog on standard output, a row to a line, with control characters escaped. Allocates. The job fails
     * once a write to the stream has failed, as when its pipe is closed.
     */
    public static Sink console() {
        return console(System.out);
    }

    /** As {@link #console()}, on another stream, which it flushes after each row. */
    public static Sink console(PrintStream out) {
        return changelog((row, context) -> {
            StringBuilder line = new StringBuilder();
            row.toString()
                    .chars()
                    .forEach(c -> line.append(Character.isISOControl(c) ? "\\u%04x".formatted(c) : (char) c));
            out.println(line);
            // A checkpoint counts the row as delivered, so it must be neither in a buffer nor lost. The check flushes.
            if (out.checkError()) {
                throw new UncheckedIOException(
                        new IOException("The console cannot be written to. Its pipe may be closed, or its disk full."));
            }
        });
    }

    /** Keeps a copy of every row of the changelog. For tests and small results: it has no bound. */
    public static MemorySink memory() {
        return new MemorySink();
    }

    /** Makes an output the answer to {@link Publisher#call}. Rows that no call caused are counted and not kept. */
    public static Sink reply() {
        return new ReplySink();
    }

    private static Sink changes(OutputMode mode, BiConsumer<Row, SinkContext> action) {
        return Specializer.instance(MethodHandles.lookup(), Sink.class, ChangeSink.class, mode, requireNonNull(action));
    }
}
