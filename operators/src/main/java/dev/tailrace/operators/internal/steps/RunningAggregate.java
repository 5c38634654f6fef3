package dev.tailrace.operators.internal.steps;

import dev.tailrace.core.internal.plan.Operator;
import dev.tailrace.core.internal.plan.OperatorContext;
import dev.tailrace.core.internal.plan.Receiver;
import dev.tailrace.core.internal.row.Rows;
import dev.tailrace.core.internal.specialize.Specializer;
import dev.tailrace.core.internal.state.Table;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.Row;
import dev.tailrace.operators.internal.aggregate.Aggregation;
import dev.tailrace.operators.internal.expr.Registers;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

/** Runs a {@link RunningAggregateSpec}. A template: see {@link Templates}. */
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
        this.groups = new Groups(context, spec.key(), spec.aggregation());
        this.before = Rows.blank(spec.result().schema());
        this.result = Rows.blank(spec.result().schema());
    }

    @Override
    public void onRow(int input, Row row) {
        RunningAggregateSpec plan = spec();
        Table table = groups.table;

        int group = plan.key().selectWord(row, groups.key) ? groups.findWord(0) : groups.find(plan.key(), row, 0);
        boolean isNew = group == Table.NONE;
        if (isNew) {
            group = openGroup();
        }
        long[] state = table.edit(group);
        int at = Table.valueAt(group, groups.key);
        boolean emitsOld = emitsOldValues && !isNew;
        if (emitsOld) {
            write(state, at, before, Rows.UPDATE_BEFORE, row);
        }
        registers.reset();
        plan.aggregation().accumulator().add(state, at, row, registers, groups.selected);
        write(state, at, result, isNew ? Rows.INSERT : Rows.UPDATE_AFTER, row);
        // Nothing leaves until the row is known not to fail, so that leaving such a row out changes no earlier result.
        if (emitsOld) {
            next.onRow(before);
        }
        next.onRow(result);
    }

    private int openGroup() {
        Aggregation aggregation = spec().aggregation();
        int group = groups.table.insert(groups.key, 0, aggregation.stateWords());
        aggregation.accumulator().open(groups.table.edit(group), Table.valueAt(group, groups.key));
        return group;
    }

    private void write(long[] state, int at, Row target, int kind, Row cause) {
        registers.reset();
        groups.startResult(target);
        spec().aggregation().accumulator().write(state, at, registers, groups.selected, target);
        Words.setKindCode(target, kind);
        Words.setEventTime(target, Words.eventTime(cause));
    }

    private RunningAggregateSpec spec() {
        return CONSTANT != null ? CONSTANT : spec;
    }
}
