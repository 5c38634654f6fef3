package dev.tailrace.cli;

import dev.tailrace.core.io.OutputMode;
import dev.tailrace.core.io.Sink;
import dev.tailrace.core.io.SinkContext;
import dev.tailrace.core.row.Field;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;
import java.io.IOException;
import java.util.List;

/** Passes a stream's changes on as plain rows, each with its kind in a new first column. */
final class ChangeColumnSink implements Sink {
    private final TableSink table;
    private final OutputMode mode;
    private final RowBuilder marked;

    ChangeColumnSink(TableSink table, Schema schema, String column, OutputMode mode) {
        this.table = table;
        this.mode = mode;
        Schema.Builder wider = Schema.builder().string(column);
        schema.fields().forEach(field -> wider.column(field.name(), field.type()));
        marked = wider.build().newRow();
    }

    @Override
    public OutputMode mode() {
        return mode;
    }

    @Override
    public void open(SinkContext context) {
        table.open(marked.schema());
    }

    @Override
    public void write(Row row, SinkContext context) throws IOException {
        List<Field> fields = marked.schema().fields();
        marked.clear().setObject(fields.get(0), row.kind().name());
        row.schema().fields().forEach(field -> marked.set(fields.get(field.index() + 1), row, field));
        table.write(marked, context);
    }

    @Override
    public void flush(SinkContext context) throws IOException {
        table.flush(context);
    }

    @Override
    public void close(SinkContext context) throws IOException {
        table.close(context);
    }
}
