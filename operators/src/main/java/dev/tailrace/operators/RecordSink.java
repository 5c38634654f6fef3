package dev.tailrace.operators;

import dev.tailrace.core.io.Sink;
import dev.tailrace.core.io.SinkContext;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.Schema;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;

/** Calls a function with a record for each row. It may serve several streams and jobs at once. */
final class RecordSink<T extends Record> implements Sink {
    private final Class<T> type;
    private final Consumer<? super T> action;
    private final Map<Schema, Function<Row, T>> readers = new ConcurrentHashMap<>();

    RecordSink(Class<T> type, Consumer<? super T> action) {
        this.type = type;
        this.action = action;
    }

    @Override
    public void check(Schema schema) {
        readers.put(schema, schema.reader(type));
    }

    @Override
    public void write(Row row, SinkContext context) {
        action.accept(readers.computeIfAbsent(row.schema(), schema -> schema.reader(type))
                .apply(row));
    }
}
