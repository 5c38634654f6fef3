package dev.tailrace.operators.internal.steps;

import dev.tailrace.core.internal.plan.Operator;
import dev.tailrace.core.internal.plan.OperatorContext;
import dev.tailrace.core.internal.plan.Receiver;
import dev.tailrace.core.internal.row.Rows;
import dev.tailrace.core.internal.specialize.Specializer;
import dev.tailrace.core.internal.state.ChangedKeys;
import dev.tailrace.core.internal.state.Table;
import dev.tailrace.core.internal.time.Times;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.Row;
import dev.tailrace.operators.internal.aggregate.Accumulator;
import dev.tailrace.operators.internal.expr.Registers;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

/**
 * Runs a {@link RunningAggregateSpec} on updating input. A template: see {@link Templates}.
 *
 * <p>A group's result is noted when a change first touches it, and compared at the end of the change. So no result shows
 * half an update, and a change that cancels out gives nothing.
 */
final class RevisedAggregate extends Operator {
    private static final @Nullable RunningAggregateSpec CONSTANT =
            Specializer.constant(MethodHandles.lookup(), RunningAggregateSpec.class);

    // An entry's own words: its rows, the event time of its result, and whether the change at hand has touched it.
    private static final int ROWS = 0;
    private static final int TIME = 1;
    private static final int TOUCHED = 2;
    private static final int OWN_WORDS = 3;

    private static final int NO_RESULT = -1;

    private final RunningAggregateSpec spec;
    private final OperatorContext context;
    private final Receiver next;
    private final Registers registers;
    private final Groups groups;
    private final Table table;
    private final ChangedKeys changed = new ChangedKeys();
    private final RowStash oldResults = new RowStash();
    private final Row before;
    private final Row result;

    RevisedAggregate(RunningAggregateSpec spec, OperatorContext context) {
        this.spec = spec;
        this.context = context;
        this.next = context.output(0);
        this.registers = Scratch.registers(context);
        this.groups = new Groups(context, spec.key(), spec.aggregation(), OWN_WORDS);
        this.table = groups.table;
        this.before = Rows.blank(spec.result().schema());
        this.result = Rows.blank(spec.result().schema());
    }

    @Override
    public void onRow(int input, Row row) {
        Accumulator accumulator = spec().aggregation().accumulator();
        spec().key().select(row, groups.key);
        int group = groups.find(0);
        boolean withdraws = Rows.withdraws(row);
        if (withdraws && (group == Table.NONE || table.get(group, ROWS) == 0)) {
            context.countSkippedRow();
            return;
        }
        if (group == Table.NONE) {
            group = groups.open(accumulator);
            table.set(group, TIME, Times.START);
            touch(group, NO_RESULT);
        } else if (table.get(group, TOUCHED) == 0) {
            write(group, before);
            touch(group, oldResults.add(before));
        }
        registers.reset();
        if (withdraws) {
            accumulator.retract(table.edit(group), groups.stateAt(group), row, registers, groups.selected);
        } else {
            accumulator.add(table.edit(group), groups.stateAt(group), row, registers, groups.selected);
        }
        table.set(group, ROWS, table.get(group, ROWS) + (withdraws ? -1 : 1));
        table.set(group, TIME, Math.max(table.get(group, TIME), Words.eventTime(row)));
    }

    @Override
    public void onChangeEnd() {
        while (changed.next()) {
            int group = (int) (changed.value() >>> 32);
            int old = (int) changed.value();
            groups.select(group);
            boolean hasResult =
                    context.firing(Times.START, changed.keyGroup(), groups.key) && table.get(group, ROWS) > 0;
            if (old != NO_RESULT) {
                oldResults.load(old, before);
            }
            if (hasResult) {
                revise(group, old != NO_RESULT);
            } else {
                groups.remove(group);
                if (old != NO_RESULT) {
                    send(before, Rows.DELETE);
                }
            }
        }
        oldResults.clear();
    }

    private void touch(int group, int oldResult) {
        table.set(group, TOUCHED, 1);
        changed.add(groups.key, (long) group << 32 | Integer.toUnsignedLong(oldResult));
        context.requestChangeEnd();
    }

    private void revise(int group, boolean hadResult) {
        table.set(group, TOUCHED, 0);
        write(group, result);
        if (!hadResult) {
            send(result, Rows.INSERT);
        } else if (Words.equal(before, result)) {
            table.set(group, TIME, Words.eventTime(before));
        } else {
            if (context.wantsUpdateBefore()) {
                send(before, Rows.UPDATE_BEFORE);
            }
            send(result, Rows.UPDATE_AFTER);
        }
    }

    private void write(int group, Row target) {
        registers.reset();
        groups.startResult(target);
        spec().aggregation()
                .accumulator()
                .write(table.read(group), groups.stateAt(group), registers, groups.selected, target);
        Words.setEventTime(target, table.get(group, TIME));
    }

    private void send(Row row, int kind) {
        Words.setKindCode(row, kind);
        next.onRow(row);
    }

    private RunningAggregateSpec spec() {
        return CONSTANT != null ? CONSTANT : spec;
    }
}
