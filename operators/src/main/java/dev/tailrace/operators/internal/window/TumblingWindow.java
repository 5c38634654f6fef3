package dev.tailrace.operators.internal.window;

import dev.tailrace.core.internal.plan.OperatorContext;
import dev.tailrace.core.internal.plan.Upcoming;
import dev.tailrace.core.internal.row.Rows;
import dev.tailrace.core.internal.specialize.Specializer;
import dev.tailrace.core.internal.state.Table;
import dev.tailrace.core.internal.state.Timers;
import dev.tailrace.core.row.Row;
import dev.tailrace.operators.internal.steps.Groups;
import dev.tailrace.operators.internal.steps.Templates;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

/**
 * Windows that do not overlap and give one result each. A template: see {@link Templates}.
 *
 * <p>Each open window of each key is one entry, whose sub-key is the window's number and whose timer is its end.
 */
final class TumblingWindow extends WindowOperator {
    private static final @Nullable WindowSpec CONSTANT = Specializer.constant(MethodHandles.lookup(), WindowSpec.class);

    private final WindowSpec spec;
    private final Groups groups;
    private final Table table;
    private final Timers timers;
    private final Row result;

    TumblingWindow(WindowSpec spec, OperatorContext context) {
        super(spec, context);
        this.spec = spec;
        this.groups = new Groups(context, spec.key(), spec.aggregation(), 0, Table.Feature.TIMERS);
        this.table = groups.table;
        this.timers = table.timers();
        context.resultsAwait(table, spec.windows().byClock());
        this.result = Rows.blank(spec.result().schema());
    }

    @Override
    public void onRow(int input, Row row) {
        if (!addToOpenWindow(row)) {
            addToAny(row);
        }
    }

    /** The usual case, kept apart so that it is compiled with nothing else in its registers. */
    private boolean addToOpenWindow(Row row) {
        WindowSpec plan = spec();
        if (!plan.needsNoKeyRow() || !plan.key().isWord(row)) {
            return false;
        }
        long key = plan.key().word(row);
        long slice = plan.grid().slice(plan.timeOf(row, context), plan.windows().offset());
        long window = plan.grid().firstWindow(slice);
        // A window that has fired has no entry, so a row that finds one is not late.
        int group = window > plan.grid().lastWindow(slice) ? Table.NONE : table.guess(key, window);
        if (group == Table.NONE) {
            return false;
        }
        long[] page = table.edit(group);
        if (!Table.isEntry(page, group, key, window)) {
            return false;
        }
        registers.reset();
        plan.accumulator().add(page, Table.valueAfterWord(group), row, registers, groups.selected);
        return true;
    }

    private void addToAny(Row row) {
        WindowSpec plan = spec();
        Grid grid = plan.grid();
        boolean oneWord = plan.key().selectWord(row, groups.key);
        if (!oneWord) {
            plan.key().select(row, groups.key);
        }
        long time = plan.timeOf(row, context);
        long origin = plan.origin(groups.key);
        long slice = grid.slice(time, origin);
        long window = grid.firstWindow(slice);
        if (window > grid.lastWindow(slice)) {
            context.countSkippedRow();
            return;
        }
        if (time <= plan.now(context) && grid.end(window, origin) <= plan.now(context)) {
            context.countLateRows(1);
            lateRows.onRow(row);
            return;
        }
        int group = oneWord ? groups.findWord(window) : groups.find(window);
        if (group == Table.NONE) {
            group = groups.open(plan.accumulator());
            timers.set(group, grid.end(window, origin));
        }
        registers.reset();
        plan.accumulator().add(table.edit(group), Table.valueAt(group, groups.key), row, registers, groups.selected);
    }

    @Override
    public void lookAhead(Upcoming upcoming) {
        WindowSpec plan = spec();
        if (plan.windows().staggered() || !groups.prefetch.isWorthwhile()) {
            return;
        }
        upcoming.rewind();
        for (Row row; (row = upcoming.next()) != null; ) {
            if (plan.key().isWord(row)) {
                long slice = plan.grid()
                        .slice(plan.timeOf(row, context), plan.windows().offset());
                groups.prefetch.add(
                        plan.key().word(row),
                        plan.grid().firstWindow(slice),
                        plan.aggregation().stateWords() - 1);
            }
        }
        groups.prefetch.run();
    }

    @Override
    void advance(long time) {
        for (int group; (group = timers.firstDue(time)) != Table.NONE; ) {
            fire(group);
        }
    }

    private void fire(int group) {
        WindowSpec plan = spec();
        long window = groups.select(group);
        long end = timers.time(group);
        boolean wanted = context.firing(end, timers.keyGroup(group), groups.key);
        if (wanted) {
            plan.write(groups, table.read(group), Table.valueAt(group, groups.key), end, registers, result);
            plan.columns()
                    .write(result, plan.grid().start(window, plan.origin(groups.key)), end, WindowColumns.ON_TIME, 0);
        }
        groups.remove(group);
        if (wanted) {
            next.onRow(result);
        }
    }

    private WindowSpec spec() {
        return CONSTANT != null ? CONSTANT : spec;
    }
}
