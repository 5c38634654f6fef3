package dev.tailrace.cli;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.io.Sink;
import dev.tailrace.core.io.SinkContext;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.Schema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Prints rows as a table for people. It gathers rows before it prints, so that their columns can be made to fit.
 *
 * <p>Threading: one thread at a time.
 */
final class TableSink implements Sink {
    private static final int MOST_GATHERED = 10_000;

    private final Console console;
    private final boolean live;
    private final List<Row> gathered = new ArrayList<>();
    private @Nullable Table table;

    /** @param live whether rows should appear as they come, even if columns must then widen later */
    TableSink(Console console, boolean live) {
        this.console = console;
        this.live = live;
    }

    @Override
    public void open(SinkContext context) {
        open(context.schema());
    }

    void open(Schema schema) {
        table = new Table(schema);
    }

    @Override
    public void write(Row row, SinkContext context) throws IOException {
        gathered.add(row.copy());
        if (gathered.size() == MOST_GATHERED) {
            print();
        }
    }

    @Override
    public void flush(SinkContext context) throws IOException {
        if (live && !gathered.isEmpty()) {
            print();
        }
    }

    @Override
    public void close(SinkContext context) throws IOException {
        if (context.finished() || !gathered.isEmpty()) {
            print();
        }
    }

    private void print() throws IOException {
        String text = requireNonNull(table).render(gathered);
        gathered.clear();
        console.print(text);
    }
}
