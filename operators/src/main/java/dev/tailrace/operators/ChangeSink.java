package dev.tailrace.operators;

import dev.tailrace.core.io.OutputMode;
import dev.tailrace.core.io.Sink;
import dev.tailrace.core.io.SinkContext;
import dev.tailrace.core.row.Row;
import java.util.function.BiConsumer;

/** Calls a function for each row of an updating stream. A template: see {@link Specializer}. */
final class ChangeSink implements Sink {
    private final OutputMode mode;
    private final BiConsumer<Row, SinkContext> action;

    ChangeSink(OutputMode mode, BiConsumer<Row, SinkContext> action) {
        this.mode = mode;
        this.action = action;
    }

    @Override
    public OutputMode mode() {
        return mode;
    }

    @Override
    public void write(Row row, SinkContext context) {
        action.accept(row, context);
    }
}
