package dev.tailrace.operators.internal.scalar;

import dev.tailrace.core.internal.words.Texts;
import dev.tailrace.core.internal.words.WordBuffer;
import dev.tailrace.core.row.Row;
import dev.tailrace.operators.internal.expr.Evaluator;
import dev.tailrace.operators.internal.expr.Registers;

/** A literal string. Nothing changes its home once it is made. */
record TextConstant(long text, WordBuffer home) implements Evaluator {
    @Override
    public long evaluate(Row row, Registers registers) {
        return Texts.copy(text, home, registers.texts);
    }
}
