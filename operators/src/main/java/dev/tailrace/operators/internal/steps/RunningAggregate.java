package dev.tailrace.operators.internal.steps;

import dev.tailrace.core.internal.plan.Operator;
import dev.tailrace.core.internal.plan.OperatorContext;
import dev.tailrace.core.internal.plan.Receiver;
import dev.tailrace.core.internal.plan.Upcoming;
import dev.tailrace.core.internal.row.Rows;
import dev.tailrace.core.internal.specialize.Specializer;
import dev.tailrace.core.internal.state.Table;
import dev.tailrace.core.internal.time.Times;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.Row;
import dev.tailrace.operators.internal.expr.Registers;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

/** Runs a {@link RunningAggregateSpec} on append-only input. A template: see {@link Templates}.
 *
 * <p>Where there is event time, an entry starts with that of its result, which the next update withdraws.
 */
final class RunningAggregate extends Operator {
    private static final @Nullable RunningAggregateSpec CONSTANT =
            Specializer.constant(MethodHandles.lookup(), RunningAggregateSpec.class);

    private final RunningAggregateSpec spec;
    private final Receiver next;
    private final boolean emitsOldValues;
    private final Registers registers;
    private final Groups groups;
    private final Row before;
    private final Row result;

    RunningAggregate(RunningAggregateSpec spec, OperatorContext context) {
        this.spec = spec;
        this.next = context.output(0);
        this.emitsOldValues = context.wantsUpdateBefore();
        this.registers = Scratch.registers(context);
        this.groups =
                new Groups(context, spec.key(), spec.aggregation(), spec.input().timed() ? 1 : 0);
        this.before = Rows.blank(spec.result().schema());
        this.result = Rows.blank(spec.result().schema());
    }

    @Override
    public void onRow(int input, Row row) {
        RunningAggregateSpec plan = spec();
        Table table = groups.table;

        boolean oneWord = plan.key().selectWord(row, groups.key);
        if (!oneWord) {
            plan.key().select(row, groups.key);
        }
        int group = oneWord ? groups.findWord(0) : groups.find(0);
        boolean isNew = group == Table.NONE;
        if (isNew) {
            group = groups.open(plan.aggregation().accumulator());
        }
        long[] state = table.edit(group);
        boolean timed = plan.input().timed();
        int at = Table.valueAt(group, groups.key) + (timed ? 1 : 0);
        boolean emitsOld = emitsOldValues && !isNew;
        boolean compares = plan.changesOnly() && !isNew;
        if (emitsOld || compares) {
            write(state, at, before, Rows.UPDATE_BEFORE, timed ? state[at - 1] : Times.START);
        }
        if (timed) {
            state[at - 1] = Words.eventTime(row);
        }
        registers.reset();
        plan.aggregation().accumulator().add(state, at, row, registers, groups.selected);
        write(state, at, result, isNew ? Rows.INSERT : Rows.UPDATE_AFTER, Words.eventTime(row));
        if (compares && Words.equal(before, result)) {
            if (timed) {
                state[at - 1] = Words.eventTime(before);
            }
            return;
        }
        // Nothing leaves until the row is known not to fail, so that leaving such a row out changes no earlier result.
        if (emitsOld) {
            next.onRow(before);
        }
        next.onRow(result);
    }

    @Override
    public void lookAhead(Upcoming upcoming) {
        RunningAggregateSpec plan = spec();
        if (!groups.prefetch.isWorthwhile()) {
            return;
        }
        upcoming.rewind();
        for (Row row; (row = upcoming.next()) != null; ) {
            if (plan.key().isWord(row)) {
                groups.prefetch.add(plan.key().word(row), 0, plan.aggregation().stateWords());
            }
        }
        groups.prefetch.run();
    }

    private void write(long[] state, int at, Row target, int kind, long eventTime) {
        registers.reset();
        groups.startResult(target);
        spec().aggregation().accumulator().write(state, at, registers, groups.selected, target);
        Words.setKindCode(target, kind);
        Words.setEventTime(target, eventTime);
    }

    private RunningAggregateSpec spec() {
        return CONSTANT != null ? CONSTANT : spec;
    }
}
