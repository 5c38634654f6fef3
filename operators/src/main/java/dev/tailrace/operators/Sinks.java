package dev.tailrace.operators;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.internal.plan.ReplySink;
import dev.tailrace.core.internal.specialize.Specializer;
import dev.tailrace.core.io.OutputMode;
import dev.tailrace.core.io.Sink;
import dev.tailrace.core.io.SinkContext;
import dev.tailrace.core.row.Row;
import java.io.PrintStream;
import java.lang.invoke.MethodHandles;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** Sinks that call a function, print, or collect. A {@link Row} handed to a function is valid only during the call. */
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

    /** Prints the changelog on standard output, a row to a line, with control characters escaped. Allocates. */
    public static Sink console() {
        return console(System.out);
    }

    /** As {@link #console()}, on another stream. */
    public static Sink console(PrintStream out) {
        return changelog((row, context) -> {
            StringBuilder line = new StringBuilder();
            row.toString()
                    .chars()
                    .forEach(c -> line.append(Character.isISOControl(c) ? "\\u%04x".formatted(c) : (char) c));
            out.println(line);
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
