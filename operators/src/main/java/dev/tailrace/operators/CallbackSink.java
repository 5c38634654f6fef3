package dev.tailrace.operators;

import dev.tailrace.core.io.Sink;
import dev.tailrace.core.io.SinkContext;
import dev.tailrace.core.row.Row;
import java.util.function.Consumer;

/** Calls a function for each row. A template: see {@link Specializer}. */
final class CallbackSink implements Sink {
    private final Consumer<Row> action;

    CallbackSink(Consumer<Row> action) {
        this.action = action;
    }

    @Override
    public void write(Row row, SinkContext context) {
        action.accept(row);
    }
}
