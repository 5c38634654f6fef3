package dev.tailrace.core.internal.plan;

import dev.tailrace.core.internal.row.Rows;
import dev.tailrace.core.internal.words.Cell;
import dev.tailrace.core.internal.words.Texts;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.Schema;
import java.util.List;

/**
 * Builds the canonical key of a row: itself a row, with nulls zeroed, texts in column order, one NaN and one zero. Equal
 * keys therefore have equal words.
 *
 * @param schema the key's columns
 * @param from their cells in the input
 * @param to their cells in the key
 * @param plain the input cells, if each is mostly one word as it stands and the key has one or two; otherwise none
 */
public record KeySelector(Schema schema, List<Cell> from, List<Cell> to, List<Cell> plain) {
    public static KeySelector of(Schema input, List<String> columns) {
        Schema.Builder builder = Schema.builder();
        columns.forEach(column -> builder.column(column, input.field(column).type()));
        Schema schema = builder.build();
        return ofCells(
                schema, columns.stream().map(column -> Rows.cell(input, column)).toList());
    }

    /** Where the key's column is not nullable and the input's is, a NULL reads as zero. */
    public static KeySelector ofCells(Schema key, List<Cell> from) {
        List<Cell> to = Rows.layout(key).cells();
        boolean plain = to.size() <= 2
                && to.stream()
                        .allMatch(cell ->
                                !cell.nullable() && (cell.form() == Cell.Form.WORD || cell.form() == Cell.Form.TEXT));
        return new KeySelector(key, from, to, plain ? from : List.of());
    }

    /** Whether the row's key is one word, which {@link #word} then gives with no buffer to fill. */
    public boolean isWord(Row row) {
        return plain.size() == 1 && (plain.get(0).form() == Cell.Form.WORD || Texts.isShort(word(row)));
    }

    public long word(Row row) {
        return Words.get(row, plain.get(0).offset());
    }

    public Row newKey() {
        return Rows.blank(schema);
    }

    /** Fills a buffer that came from {@link #newKey}. */
    public void select(Row row, Row key) {
        if (!selectWord(row, key) && !selectPair(row, key)) {
            selectAny(row, key);
        }
    }

    /** Fills the buffer and returns true if the row's key is one word as it stands. It is small enough to inline. */
    public boolean selectWord(Row row, Row key) {
        if (plain.size() != 1) {
            return false;
        }
        Words.dropTail(key);
        return copyPlain(row, 0, key);
    }

    private boolean selectPair(Row row, Row key) {
        if (plain.size() != 2) {
            return false;
        }
        Words.dropTail(key);
        return copyPlain(row, 0, key) && copyPlain(row, 1, key);
    }

    /** Returns false if the word only points to a long text. */
    private boolean copyPlain(Row row, int column, Row key) {
        Cell cell = plain.get(column);
        long word = Words.get(row, cell.offset());
        Words.put(key, column, word);
        return cell.form() == Cell.Form.WORD || Texts.isShort(word);
    }

    private void selectAny(Row row, Row key) {
        Words.dropTail(key);
        for (int i = 0; i < from.size(); i++) {
            Cell cell = to.get(i);
            from.get(i).copy(row, cell, key);
            if (cell.form() == Cell.Form.FLOAT) {
                double value = Double.longBitsToDouble(Words.get(key, cell.offset()));
                Words.put(key, cell.offset(), Double.doubleToLongBits(value + 0.0));
            }
        }
    }
}
