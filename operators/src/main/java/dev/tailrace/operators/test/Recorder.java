package dev.tailrace.operators.test;

import dev.tailrace.core.internal.plan.Shape;
import dev.tailrace.core.internal.row.Rows;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.io.OutputMode;
import dev.tailrace.core.io.Sink;
import dev.tailrace.core.io.SinkContext;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.Sinks;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The sink of one output under test. It keeps the rows that nobody has looked at, and the table that all rows describe. */
final class Recorder implements Sink {
    private final String output;
    private final Shape stream;
    private final OutputMode mode;
    private final List<Row> unseen = new ArrayList<>();

    /** Rows by what identifies them: the key in update mode, and otherwise all their values. */
    private final Map<Object, List<Row>> table = new LinkedHashMap<>();

    private final List<List<Row>> unseenTables = new ArrayList<>();
    private List<Row> lastTable = List.of();
    private @Nullable Row wronglyWithdrawn;

    Recorder(String output, Shape stream, OutputMode mode) {
        this.output = output;
        this.stream = stream;
        this.mode = mode;
    }

    @Override
    public OutputMode mode() {
        return mode;
    }

    @Override
    public void write(Row row, SinkContext context) {
        unseen.add(row.copy());
        Row value = row.copy();
        Words.setKindCode(value, Rows.INSERT);
        boolean byKey = mode == OutputMode.UPDATE && stream.updating();
        Object identity = byKey ? keyOf(value, context.key()) : value;
        List<Row> held = table.computeIfAbsent(identity, key -> new ArrayList<>());
        if (!Rows.withdraws(row)) {
            if (byKey) {
                held.clear();
            }
            held.add(value);
        } else if (!held.isEmpty()) {
            held.remove(held.size() - 1);
        } else if (wronglyWithdrawn == null) {
            wronglyWithdrawn = row.copy();
        }
        if (held.isEmpty()) {
            table.remove(identity);
        }
    }

    /** A sink that records complete tables here. */
    Sink complete(Duration interval) {
        return Sinks.complete(interval, rows -> {
            unseen.addAll(rows);
            unseenTables.add(rows);
            lastTable = rows;
        });
    }

    List<List<Row>> takeTables() {
        List<List<Row>> tables = List.copyOf(unseenTables);
        take();
        return tables;
    }

    Schema schema() {
        return stream.schema();
    }

    List<Row> take() {
        List<Row> rows = List.copyOf(unseen);
        unseen.clear();
        unseenTables.clear();
        return rows;
    }

    List<Row> table() {
        if (wronglyWithdrawn != null) {
            throw new AssertionError(
                    "Output '%s' withdrew a row that it did not hold: %s".formatted(output, wronglyWithdrawn));
        }
        return mode == OutputMode.COMPLETE
                ? lastTable
                : table.values().stream().flatMap(List::stream).toList();
    }

    private static List<@Nullable Object> keyOf(Row row, List<String> columns) {
        List<@Nullable Object> key = new ArrayList<>();
        for (String column : columns) {
            Object value = row.getObject(column);
            key.add(value instanceof byte[] bytes ? ByteBuffer.wrap(bytes) : value);
        }
        return key;
    }
}
