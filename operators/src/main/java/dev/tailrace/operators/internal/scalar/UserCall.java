package dev.tailrace.operators.internal.scalar;

import dev.tailrace.core.internal.row.Rows;
import dev.tailrace.core.internal.words.Cell;
import dev.tailrace.core.internal.words.Texts;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.operators.internal.expr.Bound;
import dev.tailrace.operators.internal.expr.Call;
import dev.tailrace.operators.internal.expr.Cells;
import dev.tailrace.operators.internal.expr.Evaluator;
import dev.tailrace.operators.internal.expr.Failures;
import dev.tailrace.operators.internal.expr.Registers;
import java.util.function.BiConsumer;
import java.util.function.Supplier;

/** The template that calls a user's scalar function. */
final class UserCall implements Evaluator {
    private final BiConsumer<Row, RowBuilder> body;
    private final Bound[] operands;
    private final Cell[] cells;
    private final Cell resultCell;
    private final Supplier<UserCalls.Scratch> scratch;
    private final String text;

    UserCall(UserCalls function, Call call, Supplier<UserCalls.Scratch> scratch) {
        this.body = function.body();
        this.operands = call.operands().toArray(new Bound[0]);
        this.cells = Rows.layout(function.arguments()).cells().toArray(new Cell[0]);
        this.resultCell = Rows.layout(function.result()).cell(0);
        this.scratch = scratch;
        this.text = call.text();
    }

    @Override
    public long evaluate(Row row, Registers registers) {
        UserCalls.Scratch rows = registers.own(UserCalls.Scratch.class, scratch);
        Words.dropTail(rows.arguments());
        for (int i = 0; i < operands.length; i++) {
            long value = operands[i].evaluator().evaluate(row, registers);
            if (!operands[i].type().isNullable() || !registers.isNull) {
                Cells.store(value, registers, cells[i], rows.arguments());
            } else if (cells[i].nullable()) {
                cells[i].setNull(rows.arguments());
            } else {
                return 0;
            }
        }
        RowBuilder result = rows.result().clear();
        try {
            body.accept(rows.arguments(), result);
            Words.checkComplete(result);
        } catch (ArithmeticException | IllegalArgumentException e) {
            throw Failures.named(text, e);
        }
        registers.isNull = resultCell.isNull(result);
        if (resultCell.form() == Cell.Form.WIDE) {
            registers.high = Words.get(result, resultCell.offset() + 1);
        }
        long word = Words.get(result, resultCell.offset());
        return resultCell.form() == Cell.Form.TEXT ? Texts.copy(word, result, registers.texts) : word;
    }
}
