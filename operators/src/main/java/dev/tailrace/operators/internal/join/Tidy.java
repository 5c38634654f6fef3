package dev.tailrace.operators.internal.join;

import dev.tailrace.core.internal.plan.OperatorContext;
import dev.tailrace.core.internal.row.Rows;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.internal.expr.Copies;
import dev.tailrace.operators.internal.expr.Projection;
import dev.tailrace.operators.internal.expr.Registers;
import dev.tailrace.operators.internal.steps.Scratch;

/** Copies rows so that equal values give equal words, in whatever order their texts were set. Unlike a key, it keeps the sign of zero. */
final class Tidy {
    private final Projection copies;
    private final Registers registers;
    private final Row copy;

    Tidy(Schema schema, Projection copies, OperatorContext context) {
        this.copies = copies;
        this.registers = Scratch.registers(context);
        this.copy = Rows.blank(schema);
    }

    static Projection copies(Schema schema) {
        return Copies.of(Rows.layout(schema).cells().stream()
                .map(cell -> new Copies.Copy(cell, cell))
                .toList());
    }

    /** The copy, with no event time or change kind, holds until the next call. */
    Row of(Row row) {
        Words.dropTail(copy);
        copies.write(row, registers, copy);
        return copy;
    }
}
