package dev.tailrace.operators.internal.window;

import dev.tailrace.core.internal.plan.Operator;
import dev.tailrace.core.internal.plan.OperatorContext;
import dev.tailrace.core.internal.row.Rows;
import dev.tailrace.core.internal.state.Table;
import dev.tailrace.core.internal.time.Times;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.Row;
import dev.tailrace.operators.internal.expr.Registers;
import dev.tailrace.operators.internal.steps.Groups;
import dev.tailrace.operators.internal.steps.Scratch;
import org.jspecify.annotations.Nullable;

/** Windows of a number of rows, or of a volume. Each key has one entry, whose timer fires what is left when the input ends. */
final class CountWindow extends Operator {
    private static final int ROWS = 0;
    private static final int EARLIEST = 1;
    private static final int LATEST = 2;
    /** Where the total of a {@link Volume} starts, if there is one. */
    private static final int VOLUME = 3;

    private final WindowSpec spec;
    private final OperatorContext context;
    private final Registers registers;
    private final Groups groups;
    private final Table table;
    private final Row result;
    private final long rows;
    private final @Nullable Volume volume;
    private long passedWatermark;

    CountWindow(WindowSpec spec, OperatorContext context) {
        this.spec = spec;
        this.context = context;
        this.registers = Scratch.registers(context);
        Counted counted = (Counted) spec.windows().division();
        this.rows = counted.rows();
        this.volume = counted.volume();
        int ownWords = VOLUME + (volume == null ? 0 : Volume.WORDS);
        this.groups = new Groups(context, spec.key(), spec.aggregation(), ownWords, Table.Feature.TIMERS);
        this.table = groups.table;
        this.result = Rows.blank(spec.result().schema());
    }

    @Override
    public void open() {
        passedWatermark = context.watermark();
    }

    @Override
    public void onRow(int input, Row row) {
        long time = Words.eventTime(row);
        spec.key().select(row, groups.key);
        int group = groups.find(0);
        if (group == Table.NONE) {
            group = groups.open(spec.accumulator());
            table.timers().set(group, Times.END);
            table.set(group, EARLIEST, time);
            table.set(group, LATEST, time);
            if (volume != null) {
                volume.open(table.edit(group), table.valueAt(group) + VOLUME);
            }
        }
        registers.reset();
        spec.accumulator().add(table.edit(group), groups.stateAt(group), row, registers, groups.selected);
        table.set(group, EARLIEST, Math.min(time, table.get(group, EARLIEST)));
        table.set(group, LATEST, Math.max(time, table.get(group, LATEST)));
        table.set(group, ROWS, table.get(group, ROWS) + 1);
        boolean full = volume == null
                ? table.get(group, ROWS) == rows
                : volume.add(table.edit(group), table.valueAt(group) + VOLUME, row, registers);
        if (full) {
            fire(group, Times.START);
        }
    }

    @Override
    public long onWatermark(long watermark) {
        if (watermark == Times.END) {
            onFinish();
        }
        passedWatermark = watermark;
        return watermark;
    }

    @Override
    public void onFinish() {
        for (int group; (group = table.timers().firstDue(Times.END)) != Table.NONE; ) {
            groups.select(group);
            if (context.firing(Times.END, table.timers().keyGroup(group), groups.key)) {
                // Its rows may be long past, and the result must not be late for the next step.
                fire(group, passedWatermark);
            } else {
                groups.remove(group);
            }
        }
    }

    private void fire(int group, long notBefore) {
        long end = Times.plus(table.get(group, LATEST), spec.timeUnit());
        spec.write(groups, table.read(group), groups.stateAt(group), end, registers, result);
        spec.columns().write(result, table.get(group, EARLIEST), end, WindowColumns.ON_TIME, 0);
        Words.setEventTime(result, Math.max(table.get(group, LATEST), notBefore));
        groups.remove(group);
        context.output(0).onRow(result);
    }
}
