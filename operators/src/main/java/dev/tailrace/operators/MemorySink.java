package dev.tailrace.operators;

import dev.tailrace.core.io.OutputMode;
import dev.tailrace.core.io.Sink;
import dev.tailrace.core.io.SinkContext;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.Schema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Keeps a copy of every row that it is given. Thread-safe: it may be read while the job runs. */
public final class MemorySink implements Sink {
    private final List<Row> rows = new ArrayList<>();

    MemorySink() {}

    @Override
    public OutputMode mode() {
        return OutputMode.RETRACT;
    }

    @Override
    public synchronized void write(Row row, SinkContext context) {
        rows.add(row.copy());
    }

    /** The rows so far, in order, each with its change kind. */
    public synchronized List<Row> rows() {
        return List.copyOf(rows);
    }

    /** The rows so far, as records; see {@link Schema#reader}. */
    public <T extends Record> List<T> rows(Class<T> type) {
        Map<Schema, Function<Row, T>> readers = new HashMap<>();
        return rows().stream()
                .map(row -> readers.computeIfAbsent(row.schema(), schema -> schema.reader(type))
                        .apply(row))
                .toList();
    }
}
