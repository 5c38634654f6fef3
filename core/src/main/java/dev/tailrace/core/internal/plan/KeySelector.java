package dev.tailrace.core.internal.plan;

import dev.tailrace.core.internal.row.Rows;
import dev.tailrace.core.internal.words.Cell;
import dev.tailrace.core.internal.words.Texts;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.Schema;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Builds the canonical key of a row: itself a row, with nulls zeroed, texts in column order, one NaN and one zero. Equal
 * keys therefore have equal words.
 *
 * @param schema the key's columns
 * @param from their cells in the input
 * @param to their cells in the key
 * @param oneWord the input cell, if the key is a single column that is mostly one word as it stands
 */
public record KeySelector(
        Schema schema,
        List<Cell> from,
        List<Cell> to,
        @Nullable Cell oneWord) {
    public static KeySelector of(Schema input, List<String> columns) {
        Schema.Builder builder = Schema.builder();
        columns.forEach(column -> builder.column(column, input.field(column).type()));
        Schema schema = builder.build();
        List<Cell> from =
                columns.stream().map(column -> Rows.cell(input, column)).toList();
        boolean oneWord = from.size() == 1
                && !from.get(0).nullable()
                && (from.get(0).form() == Cell.Form.WORD || from.get(0).form() == Cell.Form.TEXT);
        return new KeySelector(schema, from, Rows.layout(schema).cells(), oneWord ? from.get(0) : null);
    }

    public Row newKey() {
        return Rows.blank(schema);
    }

    /** Fills a buffer that came from {@link #newKey}. */
    public void select(Row row, Row key) {
        if (!selectWord(row, key)) {
            selectAny(row, key);
        }
    }

    /** Fills the buffer and returns true if the row's key is one word as it stands. It is small enough to inline. */
    public boolean selectWord(Row row, Row key) {
        if (oneWord == null) {
            return false;
        }
        long word = Words.get(row, oneWord.offset());
        Words.dropTail(key);
        Words.put(key, 0, word);
        return oneWord.form() == Cell.Form.WORD || Texts.isShort(word);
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
