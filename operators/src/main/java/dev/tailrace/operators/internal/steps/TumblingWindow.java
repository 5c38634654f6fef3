package dev.tailrace.operators.internal.steps;

import dev.tailrace.core.internal.plan.Operator;
import dev.tailrace.core.internal.plan.OperatorContext;
import dev.tailrace.core.internal.plan.Receiver;
import dev.tailrace.core.internal.row.Rows;
import dev.tailrace.core.internal.specialize.Specializer;
import dev.tailrace.core.internal.state.Table;
import dev.tailrace.core.internal.state.Timers;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.Row;
import dev.tailrace.operators.internal.aggregate.Aggregation;
import dev.tailrace.operators.internal.expr.Registers;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

/**
 * Runs a {@link TumblingWindowSpec}. A template: see {@link Templates}.
 *
 * <p>Each open window of each key is one entry, whose sub-key and timer are both the window's end.
 */
final class TumblingWindow extends Operator {
    private static final @Nullable TumblingWindowSpec CONSTANT =
            Specializer.constant(MethodHandles.lookup(), TumblingWindowSpec.class);

    private final TumblingWindowSpec spec;
    private final OperatorContext context;
    private final Receiver next;
    private final Registers registers;
    private final Groups groups;
    private final Timers timers;
    private final Row result;

    TumblingWindow(TumblingWindowSpec spec, OperatorContext context) {
        this.spec = spec;
        this.context = context;
        this.next = context.output(0);
        this.registers = Scratch.registers(context);
        this.groups = new Groups(context, spec.key(), spec.aggregation(), Table.Feature.TIMERS);
        this.timers = groups.table.timers();
        this.result = Rows.blank(spec.aggregation().output());
    }

    @Override
    public void onRow(int input, Row row) {
        TumblingWindowSpec plan = spec();
        long end = windowEnd(Words.eventTime(row), plan.size());
        if (end <= context.watermark()) {
            context.countLateRows(1);
            context.output(TumblingWindowSpec.LATE_ROWS).onRow(row);
            return;
        }
        int group = plan.key().selectWord(row, groups.key) ? groups.findWord(end) : groups.find(plan.key(), row, end);
        if (group == Table.NONE) {
            group = openGroup(end);
        }
        registers.reset();
        plan.aggregation()
                .accumulator()
                .add(groups.table.edit(group), Table.valueAt(group, groups.key), row, registers, groups.selected);
    }

    @Override
    public long onWatermark(long watermark) {
        for (int group; (group = timers.firstDue(watermark)) != Table.NONE; ) {
            fire(group);
        }
        return watermark;
    }

    private static long windowEnd(long time, long size) {
        long start = time - Math.floorMod(time, size);
        long end = start + size;
        if (start > time || end <= time) {
            throw new IllegalArgumentException(
                    "Its window reaches outside the years 1677 to 2262. Check that the time is in nanoseconds.");
        }
        return end;
    }

    private int openGroup(long end) {
        Aggregation aggregation = spec().aggregation();
        int group = groups.table.insert(groups.key, end, aggregation.stateWords());
        aggregation.accumulator().open(groups.table.edit(group), Table.valueAt(group, groups.key));
        timers.set(group, end);
        return group;
    }

    private void fire(int group) {
        TumblingWindowSpec plan = spec();
        groups.select(group);
        long end = groups.selected.subKey;
        if (!context.firing(end, timers.keyGroup(group), groups.key)) {
            groups.remove(group);
            return;
        }
        registers.reset();
        groups.startResult(result);
        Words.put(result, plan.startOffset(), end - plan.size());
        Words.put(result, plan.startOffset() + 1, end);
        plan.aggregation()
                .accumulator()
                .write(groups.table.read(group), Table.valueAt(group, groups.key), registers, groups.selected, result);
        Words.setEventTime(result, end - plan.input().timeUnit());
        groups.remove(group);
        next.onRow(result);
    }

    private TumblingWindowSpec spec() {
        return CONSTANT != null ? CONSTANT : spec;
    }
}
