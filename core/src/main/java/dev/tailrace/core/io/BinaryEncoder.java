package dev.tailrace.core.io;

import dev.tailrace.core.internal.row.Rows;
import dev.tailrace.core.internal.words.Cell;
import dev.tailrace.core.internal.words.Layout;
import dev.tailrace.core.internal.words.Texts;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.Field;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.Schema;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Writes rows as {@link BinaryFormat} describes. */
final class BinaryEncoder implements Format.Encoder {
    /** A null marker and a wide decimal. */
    private static final int LONGEST_FIXED_PART = 17;

    private final Field[] fields;
    private final Layout layout;
    private final long fingerprint;
    private ByteBuffer out = ByteBuffer.allocate(256).order(ByteOrder.LITTLE_ENDIAN);

    BinaryEncoder(Schema schema) {
        fields = schema.fields().toArray(Field[]::new);
        layout = Rows.layout(schema);
        fingerprint = Rows.fingerprint(schema);
    }

    @Override
    public ByteBuffer encode(Row row) {
        Words.checkComplete(row);
        out.clear().put(BinaryFormat.MAGIC).put(BinaryFormat.VERSION).putLong(fingerprint);
        for (Field field : fields) {
            reserve(LONGEST_FIXED_PART);
            // This also refuses a row that is stale, or of another schema.
            boolean present = !row.isNull(field);
            if (field.type().isNullable()) {
                out.put((byte) (present ? 1 : 0));
            }
            if (present) {
                write(row, field);
            }
        }
        return out.flip();
    }

    private void write(Row row, Field field) {
        Cell cell = layout.cell(field.index());
        long word = Words.get(row, cell.offset());
        switch (field.type().kind()) {
            case BOOLEAN -> out.put((byte) word);
            case INT32 -> out.putInt((int) word);
            case STRING, BYTES -> {
                int length = Texts.length(word);
                reserve(Integer.BYTES + length);
                out.putInt(length);
                Texts.copyTo(word, row, out.array(), out.position());
                out.position(out.position() + length);
            }
            default -> out.putLong(word);
        }
        if (cell.form() == Cell.Form.WIDE) {
            out.putLong(Words.get(row, cell.offset() + 1));
        }
    }

    private void reserve(int bytes) {
        if (out.remaining() < bytes) {
            out = ByteBuffer.allocate(2 * (out.position() + bytes))
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .put(out.flip());
        }
    }
}
