package dev.tailrace.operators.internal.steps;

import dev.tailrace.core.internal.plan.Operator;
import dev.tailrace.core.internal.plan.OperatorContext;
import dev.tailrace.core.internal.plan.Receiver;
import dev.tailrace.core.internal.plan.Upcoming;
import dev.tailrace.core.internal.specialize.Specializer;
import dev.tailrace.core.row.Row;
import dev.tailrace.operators.internal.expr.Registers;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

/** Runs a {@link FilterSpec}. A template: see {@link Templates}. */
final class Filter extends Operator {
    private static final @Nullable FilterSpec CONSTANT = Specializer.constant(MethodHandles.lookup(), FilterSpec.class);

    private final FilterSpec spec;
    private final Receiver next;
    private final Registers registers;
    private final UpdatePairs pairs;

    private long keptAtLastLook;

    Filter(FilterSpec spec, OperatorContext context) {
        this.spec = spec;
        this.next = context.output(0);
        this.registers = Scratch.registers(context);
        this.pairs = new UpdatePairs(spec.stream().schema(), next);
    }

    @Override
    public void onRow(int input, Row row) {
        FilterSpec plan = CONSTANT != null ? CONSTANT : spec;
        registers.reset();
        // The word of a NULL is 0, so an unknown condition keeps nothing.
        boolean keep = plan.condition().evaluator().evaluate(row, registers) != 0;
        if (plan.stream().updating()) {
            pairs.offer(row, keep);
        } else if (keep) {
            next.onRow(row);
        }
    }

    /** The condition may be the user's code, so it is not tried. Fetching for every row pays only while most are kept. */
    @Override
    public void lookAhead(Upcoming upcoming) {
        long kept = next.rows.own();
        if (kept - keptAtLastLook >= Upcoming.MOST / 2) {
            next.lookAhead(upcoming);
        }
        keptAtLastLook = kept;
    }
}
