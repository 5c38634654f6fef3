package dev.tailrace.operators.internal.expr;

import dev.tailrace.core.internal.words.Cell;
import dev.tailrace.core.row.Row;

/** The template that fills one column. */
final class ProjectionStep implements Projection {
    private final Evaluator value;
    private final boolean nullable;
    private final Cell cell;

    ProjectionStep(Bound value, Cell cell) {
        this.value = value.evaluator();
        this.nullable = value.type().isNullable();
        this.cell = cell;
    }

    @Override
    public void write(Row input, Registers registers, Row output) {
        long word = value.evaluate(input, registers);
        if (nullable && registers.isNull) {
            cell.setNull(output);
        } else {
            Cells.store(word, registers, cell, output);
        }
    }
}
