package dev.tailrace.operators.internal.aggregate;

import dev.tailrace.core.internal.row.Rows;
import dev.tailrace.core.internal.words.Cell;
import dev.tailrace.core.internal.words.Texts;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.DataType;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.internal.expr.Cells;
import dev.tailrace.operators.internal.expr.Registers;
import dev.tailrace.operators.internal.math.Floats;

/** A scratch row of one column. Equal values give it equal words, so it can be part of a key. */
final class ValueRow {
    final Row row;
    final Cell cell;

    ValueRow(DataType type) {
        Schema schema = Schema.builder().column("value", type.notNull()).build();
        row = Rows.blank(schema);
        cell = Rows.cell(schema, "value");
    }

    /** Takes a value in the form that an evaluator returns it. */
    Row put(long value, Registers registers) {
        Words.dropTail(row);
        Cells.store(cell.form() == Cell.Form.FLOAT ? Floats.canonical(value) : value, registers, cell, row);
        return row;
    }

    /** Takes a value that is not NULL from a cell of another row. */
    Row put(Row source, Cell from) {
        Words.dropTail(row);
        from.copy(source, cell, row);
        if (cell.form() == Cell.Form.FLOAT) {
            Words.put(row, cell.offset(), Floats.canonical(Words.get(row, cell.offset())));
        }
        return row;
    }

    /** Gives the value in the form that an evaluator returns it. */
    long get(Registers registers) {
        long word = Words.get(row, cell.offset());
        if (cell.form() == Cell.Form.WIDE) {
            registers.high = Words.get(row, cell.offset() + 1);
        }
        return cell.form() == Cell.Form.TEXT ? Texts.copy(word, row, registers.texts) : word;
    }
}
