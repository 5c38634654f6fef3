package dev.tailrace.operators.internal.join;

import dev.tailrace.core.internal.plan.Operator;
import dev.tailrace.core.internal.plan.OperatorContext;
import dev.tailrace.core.internal.plan.Receiver;
import dev.tailrace.core.internal.row.Rows;
import dev.tailrace.core.internal.specialize.Specializer;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.Row;
import dev.tailrace.operators.internal.expr.Registers;
import dev.tailrace.operators.internal.steps.Scratch;
import dev.tailrace.operators.internal.steps.Templates;
import dev.tailrace.operators.internal.window.Grid;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

/** Runs an {@link AssignWindowsSpec}. A template: see {@link Templates}. */
final class AssignWindows extends Operator {
    private static final @Nullable AssignWindowsSpec CONSTANT =
            Specializer.constant(MethodHandles.lookup(), AssignWindowsSpec.class);

    private final AssignWindowsSpec spec;
    private final OperatorContext context;
    private final Receiver next;
    private final Registers registers;
    private final Row result;

    AssignWindows(AssignWindowsSpec spec, OperatorContext context) {
        this.spec = spec;
        this.context = context;
        this.next = context.output(0);
        this.registers = Scratch.registers(context);
        this.result = Rows.blank(spec.result().schema());
    }

    @Override
    public void onRow(int input, Row row) {
        AssignWindowsSpec plan = CONSTANT != null ? CONSTANT : spec;
        Grid grid = plan.grid();
        long slice = grid.slice(Words.eventTime(row), plan.offset());
        long first = grid.firstWindow(slice);
        long windows = grid.lastWindow(slice) - first + 1;
        if (windows <= 0) {
            context.countSkippedRow();
        }
        Words.dropTail(result);
        plan.copies().write(row, registers, result);
        Words.setEventTime(result, Words.eventTime(row));
        if (plan.result().updating()) {
            Words.setKindCode(result, Rows.withdraws(row) ? Rows.DELETE : Rows.INSERT);
        }
        for (long i = 0; i < windows; i++) {
            Words.put(result, plan.bounds(), grid.start(first + i, plan.offset()));
            Words.put(result, plan.bounds() + 1, grid.end(first + i, plan.offset()));
            next.onRow(result);
        }
    }
}
