package dev.tailrace.feeds;

import dev.tailrace.core.io.Source;
import dev.tailrace.core.io.SourceContext;
import dev.tailrace.core.io.Split;
import dev.tailrace.core.row.BooleanField;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Stands in for a job, so that a source can be run thousands of times a second. */
final class Capture implements SourceContext, MoldDecoder.Handler {
    record Rejection(String where, String reason, String bytes) {}

    final List<Row> rows = new ArrayList<>();
    final List<Rejection> rejections = new ArrayList<>();
    boolean keepRows = true;
    long count;
    private final Schema schema;

    Capture(Schema schema) {
        this.schema = schema;
    }

    static Capture of(Source source, Schema schema) throws Exception {
        Capture capture = new Capture(schema);
        try {
            source.open(capture);
            capture.drain(source);
        } finally {
            source.close();
        }
        return capture;
    }

    void drain(Source source) throws Exception {
        Source.Progress progress;
        do {
            progress = source.poll(this);
        } while (progress != Source.Progress.ENDED);
    }

    /** These columns of each row, between spaces. */
    List<String> show(String... columns) {
        return rows.stream().map(row -> show(row, columns)).toList();
    }

    static String show(Row row, String... columns) {
        return Stream.of(columns)
                .map(row::getObject)
                .map(value -> value instanceof BigDecimal number
                        ? number.stripTrailingZeros().toPlainString()
                        : String.valueOf(value))
                .collect(Collectors.joining(" "));
    }

    @Override
    public void emit(RowBuilder row) {
        count++;
        if (keepRows) {
            rows.add(row.copy());
        }
        row.clear();
    }

    @Override
    public void event(RowBuilder row) {
        emit(row);
    }

    @Override
    public void reject(String where, String reason, byte[] bytes) {
        rejections.add(new Rejection(where, reason, new String(bytes, java.nio.charset.StandardCharsets.ISO_8859_1)));
    }

    @Override
    public RowBuilder position(Schema shape) {
        RowBuilder zeros = shape.newRow();
        shape.fields().forEach(field -> zeros.setObject(field, field instanceof BooleanField ? (Object) false : 0L));
        return zeros;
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
        return 1 << 20;
    }

    @Override
    public RowBuilder newRow() {
        return schema.newRow();
    }

    @Override
    public Split split(String name) {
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

    @Override
    public void watermark(long epochNanos) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void heartbeat(long epochNanos) {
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
}
