package dev.tailrace.operators.internal.expr;

import dev.tailrace.core.internal.words.Cell;
import dev.tailrace.core.internal.words.Texts;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.Row;

/** The template that reads a column. */
final class ColumnValue implements Evaluator {
    private final Cell cell;

    ColumnValue(Cell cell) {
        this.cell = cell;
    }

    @Override
    public long evaluate(Row row, Registers registers) {
        if (cell.nullable()) {
            registers.isNull = cell.isNull(row);
        }
        if (cell.form() == Cell.Form.WIDE) {
            registers.high = Words.get(row, cell.offset() + 1);
        }
        long word = Words.get(row, cell.offset());
        return cell.form() == Cell.Form.TEXT ? Texts.copy(word, row, registers.texts) : word;
    }
}
