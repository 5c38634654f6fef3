package dev.tailrace.core.internal.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tailrace.core.io.BadRecord;
import dev.tailrace.core.row.BytesField;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;

/** A bad record, held as the row that carried it to the sequencer. */
public record RejectedRecord(String input, Row row) implements BadRecord {
    public static final Schema SCHEMA =
            Schema.builder().bytes("where").bytes("reason").bytes("bytes").build();
    private static final BytesField WHERE = SCHEMA.bytesField("where");
    private static final BytesField REASON = SCHEMA.bytesField("reason");
    private static final BytesField BYTES = SCHEMA.bytesField("bytes");
    private static final int MAX_TEXT_BYTES = 16_384;

    static Row toRow(String where, String reason, byte[] bytes, int maxBytes) {
        RowBuilder row = SCHEMA.newRow();
        put(row, WHERE, where.getBytes(UTF_8), MAX_TEXT_BYTES);
        put(row, REASON, reason.getBytes(UTF_8), MAX_TEXT_BYTES);
        put(row, BYTES, bytes, maxBytes);
        return row;
    }

    private static void put(RowBuilder row, BytesField field, byte[] value, int limit) {
        row.set(field, value, 0, Math.min(value.length, limit));
    }

    @Override
    public String where() {
        return new String(row.getBytes(WHERE), UTF_8);
    }

    @Override
    public String reason() {
        return new String(row.getBytes(REASON), UTF_8);
    }

    @Override
    public byte[] bytes() {
        return row.getBytes(BYTES);
    }

    @Override
    public String toString() {
        return where() + ": " + reason();
    }
}
