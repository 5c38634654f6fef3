package dev.tailrace.operators.internal.expr;

import dev.tailrace.core.internal.row.Rows;
import dev.tailrace.core.internal.specialize.Specializer;
import dev.tailrace.core.internal.words.Cell;
import dev.tailrace.core.internal.words.Texts;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.Row;
import java.lang.invoke.MethodHandles;

/** Moves values between the cells of rows and the form in which evaluators pass them. */
public final class Cells {
    private Cells() {}

    /** Binds a reference to a column of the call's input. */
    public static Bound column(Call call, String name) {
        return call.result(
                call.input().field(name).type(),
                Specializer.instance(
                        MethodHandles.lookup(), Evaluator.class, ColumnValue.class, Rows.cell(call.input(), name)));
    }

    /** Stores a value that is not NULL. */
    public static void store(long value, Registers registers, Cell cell, Row output) {
        cell.markPresent(output);
        if (cell.form() == Cell.Form.WIDE) {
            Words.put(output, cell.offset() + 1, registers.high);
        }
        long word = cell.form() == Cell.Form.TEXT ? Texts.copy(value, registers.texts, output) : value;
        Words.put(output, cell.offset(), word);
    }

    /** Stores NULL, or zero in a cell that cannot hold that. */
    public static void storeNothing(Cell cell, Row output) { // With no null bit to set, this only zeroes the value.
        cell.setNull(output);
    }
}
