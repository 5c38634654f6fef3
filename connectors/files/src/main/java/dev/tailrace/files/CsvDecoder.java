package dev.tailrace.files;

import dev.tailrace.core.io.Format;
import dev.tailrace.core.io.MalformedException;
import dev.tailrace.core.io.Split;
import dev.tailrace.core.row.Field;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;
import org.jspecify.annotations.Nullable;

/** Reads a message that is one CSV record. */
final class CsvDecoder implements Format.Decoder, Tally.Keeper {
    private final @Nullable MessageColumn[] columns;
    private final char separator;
    private final Tally tally;
    private final RowBuilder row;
    private final MessageText text = new MessageText();
    private final CharWindow cell = new CharWindow();
    private final int[] starts;
    private final int[] ends;

    CsvDecoder(Schema schema, @Nullable Field[] cells, char separator, Spelling spelling, Tally tally) {
        this.separator = separator;
        this.tally = tally;
        row = schema.newRow();
        starts = new int[cells.length];
        ends = new int[cells.length];
        columns = new MessageColumn[cells.length];
        for (int i = 0; i < cells.length; i++) {
            Field field = cells[i];
            if (field != null) {
                columns[i] = new MessageColumn(field, "column %d '%s'".formatted(i + 1, field.name()), spelling);
            }
        }
    }

    @Override
    public Tally tally() {
        return tally;
    }

    @Override
    public void decode(byte[] message, int offset, int length, Split rows) throws MalformedException {
        int end = text.decode(message, offset, length);
        char[] chars = text.chars();
        while (end > 0 && isBreak(chars[end - 1])) {
            end--;
        }
        split(chars, end > 0 && chars[0] == 0xFEFF ? 1 : 0, end);
        row.clear();
        int roundings = 0;
        for (int i = 0; i < columns.length; i++) {
            MessageColumn column = columns[i];
            if (column != null && column.read(cell.on(chars, starts[i], ends[i]).strip(), row)) {
                roundings++;
            }
        }
        tally.countRounded(roundings);
        rows.emit(row);
    }

    private void split(char[] chars, int from, int end) throws MalformedException {
        int count = 0;
        for (int at = from; at <= end; at++, count++) {
            if (count == columns.length) {
                throw new MalformedException(
                        "the record has more than the %d cells expected. Put quotes around a value that holds the separator, or name every cell with header(...)."
                                .formatted(count));
            }
            at = pastPadding(chars, at, end);
            at = at < end && chars[at] == '"'
                    ? quotedCell(chars, at + 1, end, count)
                    : plainCell(chars, at, end, count);
        }
        if (count < columns.length) {
            throw new MalformedException(
                    "the record has %d of the %d cells expected. Complete it, or check separator(...)."
                            .formatted(count, columns.length));
        }
    }

    private int plainCell(char[] chars, int from, int end, int index) throws MalformedException {
        int at = from;
        for (; at < end && chars[at] != separator; at++) {
            if (isBreak(chars[at])) {
                throw new MalformedException("the message has several lines. Send one record in each.");
            }
        }
        starts[index] = from;
        ends[index] = at;
        return at;
    }

    /** Undoes doubled quotes in place. */
    private int quotedCell(char[] chars, int from, int end, int index) throws MalformedException {
        int kept = from;
        int at = from;
        while (at < end && (chars[at] != '"' || (at + 1 < end && chars[at + 1] == '"'))) {
            chars[kept++] = chars[at];
            at += chars[at] == '"' ? 2 : 1;
        }
        int next = pastPadding(chars, at + 1, end);
        if (at == end || (next < end && chars[next] != separator)) {
            throw new MalformedException(
                    "cell %d has a quote that is not closed, or text after a closing quote. Write a quote inside a cell as two."
                            .formatted(index + 1));
        }
        starts[index] = from;
        ends[index] = kept;
        return next;
    }

    private int pastPadding(char[] chars, int from, int end) {
        int at = from;
        while (at < end && chars[at] != separator && (chars[at] == ' ' || chars[at] == '\t')) {
            at++;
        }
        return at;
    }

    private static boolean isBreak(char c) {
        return c == '\n' || c == '\r';
    }
}
