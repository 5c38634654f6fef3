package dev.tailrace.operators;

import dev.tailrace.core.io.CompleteSink;
import dev.tailrace.core.io.SinkContext;
import dev.tailrace.core.row.Row;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** Hands each complete table to a function, as a list of copies. */
final class WholeTableSink implements CompleteSink {
    private final Duration interval;
    private final Consumer<List<Row>> action;

    /** By output and job, since a pipeline's jobs share the sinks that it holds. */
    private final Map<SinkContext, List<Row>> tables = new ConcurrentHashMap<>();

    WholeTableSink(Duration interval, Consumer<List<Row>> action) {
        this.interval = interval;
        this.action = action;
    }

    @Override
    public Duration interval() {
        return interval;
    }

    @Override
    public void write(Row row, SinkContext context) {
        tables.computeIfAbsent(context, key -> new ArrayList<>()).add(row.copy());
    }

    @Override
    public void endOfTable(SinkContext context) {
        List<Row> rows = tables.remove(context);
        action.accept(rows == null ? List.of() : Collections.unmodifiableList(rows));
    }

    @Override
    public void close(SinkContext context) {
        tables.remove(context);
    }
}
