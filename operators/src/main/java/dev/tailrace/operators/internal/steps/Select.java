package dev.tailrace.operators.internal.steps;

import dev.tailrace.core.internal.plan.Operator;
import dev.tailrace.core.internal.plan.OperatorContext;
import dev.tailrace.core.internal.plan.Receiver;
import dev.tailrace.core.internal.row.Rows;
import dev.tailrace.core.internal.specialize.Specializer;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.Row;
import dev.tailrace.operators.internal.expr.Registers;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

/** Runs a {@link SelectSpec}. A template: see {@link Templates}. */
final class Select extends Operator {
    private static final @Nullable SelectSpec CONSTANT = Specializer.constant(MethodHandles.lookup(), SelectSpec.class);

    private final SelectSpec spec;
    private final Receiver next;
    private final Registers registers;
    private final Row result;

    Select(SelectSpec spec, OperatorContext context) {
        this.spec = spec;
        this.next = context.output(0);
        this.registers = Scratch.registers(context);
        this.result = Rows.blank(spec.result().schema());
    }

    @Override
    public void onRow(int input, Row row) {
        SelectSpec plan = CONSTANT != null ? CONSTANT : spec;
        registers.reset();
        Words.dropTail(result);
        plan.projection().write(row, registers, result);
        Words.setEventTime(result, Words.eventTime(row));
        Words.setKindCode(result, Words.kindCode(row));
        next.onRow(result);
    }
}
