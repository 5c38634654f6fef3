package dev.tailrace.core.io;

import dev.tailrace.core.internal.row.Rows;
import dev.tailrace.core.internal.words.Cell;
import dev.tailrace.core.internal.words.Decimals;
import dev.tailrace.core.internal.words.Layout;
import dev.tailrace.core.internal.words.Texts;
import dev.tailrace.core.internal.words.Utf8;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.DataType;
import dev.tailrace.core.row.Field;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;
import java.util.Objects;

/** Reads rows as {@link BinaryFormat} describes, and checks every byte. */
final class BinaryDecoder implements Format.Decoder {
    private final Field[] fields;
    private final Layout layout;
    private final long fingerprint;
    private final RowBuilder row;
    private int at;
    private int end;

    BinaryDecoder(Schema schema) {
        fields = schema.fields().toArray(Field[]::new);
        layout = Rows.layout(schema);
        fingerprint = Rows.fingerprint(schema);
        row = schema.newRow();
    }

    @Override
    public void decode(byte[] message, int offset, int length, Split rows) throws MalformedException {
        Objects.checkFromIndexSize(offset, length, message.length);
        at = offset;
        end = offset + length;
        readHeader(message);
        row.clear();
        for (Field field : fields) {
            if (field.type().isNullable() && flag(message, field) == 0) {
                layout.cell(field.index()).setNull(row);
            } else {
                read(message, field);
            }
        }
        if (at != end) {
            throw new MalformedException(
                    "%d bytes follow the row's last column. Send one row in each message.".formatted(end - at));
        }
        Words.markComplete(row);
        rows.emit(row);
    }

    private void readHeader(byte[] message) throws MalformedException {
        if (end - at < BinaryFormat.HEADER_BYTES || message[at] != BinaryFormat.MAGIC) {
            throw new MalformedException("The message is not a binary row. Use the format that it was written in.");
        }
        if (message[at + 1] != BinaryFormat.VERSION) {
            throw new MalformedException(
                    "The row is in version %d of the binary format, and this release reads version %d. Use the release that wrote it."
                            .formatted(message[at + 1] & 0xFF, BinaryFormat.VERSION));
        }
        if (littleEndian(message, at + 2, Long.BYTES) != fingerprint) {
            throw new MalformedException(
                    "The row was written with another schema than %s. Use the same names, types and order at both ends."
                            .formatted(row.schema()));
        }
        at += BinaryFormat.HEADER_BYTES;
    }

    private void read(byte[] message, Field field) throws MalformedException {
        Cell cell = layout.cell(field.index());
        long word = switch (field.type().kind()) {
            case BOOLEAN -> flag(message, field);
            case INT32 -> (int) number(message, Integer.BYTES, field);
            case INT64, FLOAT64 -> number(message, Long.BYTES, field);
            case DECIMAL -> decimal(message, field, cell);
            case TIMESTAMP -> timestamp(message, field);
            case STRING, BYTES -> text(message, field);
        };
        Words.put(row, cell.offset(), word);
    }

    private long flag(byte[] message, Field field) throws MalformedException {
        long flag = number(message, 1, field);
        if (flag > 1) {
            throw damaged(field, "has a byte that should be 0 or 1");
        }
        return flag;
    }

    /** Returns the low word, having stored the high one if there is any. */
    private long decimal(byte[] message, Field field, Cell cell) throws MalformedException {
        long low = number(message, Long.BYTES, field);
        long high = low >> 63;
        if (cell.form() == Cell.Form.WIDE) {
            high = number(message, Long.BYTES, field);
            Words.put(row, cell.offset() + 1, high);
        }
        if (!Decimals.fits(high, low, field.type().precision())) {
            throw damaged(field, "has too many digits");
        }
        return low;
    }

    private long timestamp(byte[] message, Field field) throws MalformedException {
        long nanos = number(message, Long.BYTES, field);
        if (nanos % Decimals.power(9 - field.type().precision()) != 0) {
            throw damaged(field, "is finer than its precision");
        }
        return nanos;
    }

    private long text(byte[] message, Field field) throws MalformedException {
        long length = number(message, Integer.BYTES, field);
        if (length > end - at) {
            throw damaged(field, "is cut short");
        }
        if (Words.length(row) + length / Long.BYTES >= Words.MAX_ROW_WORDS) {
            throw damaged(field, "is larger than any row can be");
        }
        int start = at;
        at += (int) length;
        if (field.type().kind() == DataType.Kind.STRING && !isUtf8(message, start, at)) {
            throw damaged(field, "is not UTF-8");
        }
        return Texts.append(message, start, (int) length, row);
    }

    private long number(byte[] message, int bytes, Field field) throws MalformedException {
        if (end - at < bytes) {
            throw damaged(field, "is cut short");
        }
        at += bytes;
        return littleEndian(message, at - bytes, bytes);
    }

    private static long littleEndian(byte[] message, int from, int bytes) {
        long value = 0;
        for (int i = 0; i < bytes; i++) {
            value |= (message[from + i] & 0xFFL) << (8 * i);
        }
        return value;
    }

    /** By RFC 3629: no overlong form, no surrogate and nothing past U+10FFFF. */
    private static boolean isUtf8(byte[] bytes, int from, int to) {
        for (int i = from; i < to; ) {
            int first = bytes[i++] & 0xFF;
            if (first < 0x80) {
                continue;
            }
            int following = Utf8.sequenceLength(first) - 1;
            if (first < 0xC2 || first > 0xF4 || following > to - i) {
                return false;
            }
            int codePoint = first & (0x3F >>> following);
            for (int n = 0; n < following; n++) {
                int next = bytes[i++];
                if ((next & 0xC0) != 0x80) {
                    return false;
                }
                codePoint = codePoint << 6 | (next & 0x3F);
            }
            int least = following == 1 ? 0x80 : following == 2 ? 0x800 : 0x10000;
            if (codePoint < least
                    || codePoint > Character.MAX_CODE_POINT
                    || (codePoint >= Character.MIN_SURROGATE && codePoint <= Character.MAX_SURROGATE)) {
                return false;
            }
        }
        return true;
    }

    private static MalformedException damaged(Field field, String fault) {
        return new MalformedException("Column '%s' (%s) %s. The message is damaged; check what wrote it."
                .formatted(field.name(), field.type(), fault));
    }
}
