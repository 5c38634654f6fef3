package dev.tailrace.operators.internal.expr;

import dev.tailrace.core.internal.words.Cell;
import dev.tailrace.core.row.Row;
import org.jspecify.annotations.Nullable;

/** The template that copies one column, or makes it NULL. */
final class ColumnCopy implements Projection {
    private final @Nullable Cell from;
    private final Cell to;

    ColumnCopy(Copies.Copy copy) {
        this.from = copy.from();
        this.to = copy.to();
    }

    @Override
    public void write(Row input, Registers registers, Row output) {
        if (from == null) {
            to.setNull(output);
        } else {
            from.copy(input, to, output);
        }
    }
}
