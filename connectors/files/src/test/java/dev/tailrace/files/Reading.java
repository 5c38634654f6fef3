package dev.tailrace.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tailrace.core.io.Source;
import dev.tailrace.core.io.SourceContext;
import dev.tailrace.core.io.Split;
import dev.tailrace.core.row.DataType;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Drives a source as a job would, and keeps what it gives. */
class Reading implements SourceContext {
    final List<List<Object>> rows = new ArrayList<>();
    final List<String> rejections = new ArrayList<>();
    final List<byte[]> rejectedBytes = new ArrayList<>();
    final List<String> notices = new ArrayList<>();
    int maxRowBytes = 1 << 20;
    /** The position after each poll. */
    final List<Row> positions = new ArrayList<>();
    /** The rows and rejections that had been given by then. */
    final List<int[]> counts = new ArrayList<>();

    Row resumeAt;

    private final Schema schema;
    private final RowBuilder row;
    private RowBuilder position;

    Reading(Schema schema) {
        this.schema = schema;
        row = schema.newRow();
    }

    static CsvSource.Builder stream(String text) {
        return stream(text.getBytes(UTF_8));
    }

    static CsvSource.Builder stream(byte[] bytes) {
        return Csv.sourceBuilder(new ByteArrayInputStream(bytes), "in.csv");
    }

    /** Reads these cells as a column of this type. */
    static Reading ofCells(DataType type, UnaryOperator<CsvSource.Builder> options, String... cells) {
        String text = Stream.of(cells).map(cell -> "x;\"" + cell + "\"\n").collect(Collectors.joining("", "n;v\n", ""));
        return new Reading(Schema.builder().column("v", type).build()).of(options.apply(stream(text)));
    }

    Reading of(CsvSource.Builder builder) {
        return of(builder.notices(notices::add).build());
    }

    Reading of(FileSource.Builder builder) {
        return of(builder.notices(notices::add).build());
    }

    Reading of(Source source) {
        try {
            try {
                source.open(this);
                Source.Progress progress;
                do {
                    progress = source.poll(this);
                    positions.add(position.copy());
                    counts.add(new int[] {rows.size(), rejections.size()});
                } while (progress != Source.Progress.ENDED);
            } finally {
                source.close();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e.getMessage(), e);
        } catch (RuntimeException e) {
            throw e;
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
        return this;
    }

    /** The first column of each row. */
    List<Object> values() {
        return rows.stream().map(values -> values.get(0)).toList();
    }

    long consumed() {
        return (Long) position.getObject("records");
    }

    @Override
    public String input() {
        return "in";
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public int maxRowBytes() {
        return maxRowBytes;
    }

    @Override
    public RowBuilder newRow() {
        return row.clear();
    }

    @Override
    public RowBuilder position(Schema schema) {
        position = schema.newRow();
        if (resumeAt != null) {
            schema.fields().forEach(field -> position.setObject(field.name(), resumeAt.getObject(field.name())));
        }
        return position;
    }

    @Override
    public void emit(RowBuilder row) {
        rows.add(schema.fields().stream().<Object>map(row::getObject).toList());
    }

    @Override
    public void reject(String where, String reason, byte[] bytes) {
        rejections.add(where + ": " + reason);
        rejectedBytes.add(bytes);
    }

    @Override
    public Split split(String name) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void watermark(long epochNanos) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void idle() {
        throw new UnsupportedOperationException();
    }

    @Override
    public void caughtUp(boolean caughtUp) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void end() {
        throw new UnsupportedOperationException();
    }

    @Override
    public void heartbeat(long epochNanos) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void delete(RowBuilder row) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void update(RowBuilder before, RowBuilder after) {
        throw new UnsupportedOperationException();
    }
}
