package dev.tailrace.operators.internal.window;

import dev.tailrace.core.internal.plan.OperatorContext;
import dev.tailrace.core.internal.row.Rows;
import dev.tailrace.core.internal.state.ChangedKeys;
import dev.tailrace.core.internal.state.Table;
import dev.tailrace.core.internal.time.Times;
import dev.tailrace.core.row.Row;
import dev.tailrace.operators.internal.aggregate.Accumulator;
import dev.tailrace.operators.internal.steps.UpdatePairs;
import org.jspecify.annotations.Nullable;

/**
 * Windows on a grid that give several panes, or take updating input.
 *
 * <p>Where windows overlap, only the first row of a slice visits each of them, to open it and set its deadline. The rows
 * that follow gather in the slice, which is handed out when one of its windows next gives a pane.
 */
final class TriggeredWindow extends PanedWindow {
    /** The change at hand has touched the window. */
    private static final long CHANGED = MARKED;

    /** Keeps the sub-keys of slices apart from those of windows, as the accumulators' side tables need. */
    private static final long SLICE = 1L << 62;

    private final Grid grid;
    private final Accumulator accumulator;
    /** An entry is a count of rows and then their accumulators. Null if a pane can depend on any one row. */
    private final @Nullable Table slices;

    private final ChangedKeys changed = new ChangedKeys();
    private final UpdatePairs latePairs;

    TriggeredWindow(WindowSpec spec, OperatorContext context) {
        super(spec, context, Table.Feature.TIMERS);
        Pace early = windows.schedule().early();
        this.grid = spec.grid();
        this.accumulator = spec.accumulator();
        this.slices = grid.overlaps() && (early == null || early.byClock())
                ? context.table("slices", Table.Feature.ORDER)
                : null;
        this.latePairs = new UpdatePairs(spec.input().schema(), lateRows);
    }

    @Override
    public void onRow(int input, Row row) {
        spec.key().select(row, groups.key);
        long origin = spec.origin(groups.key);
        long time = spec.timeOf(row, context);
        long slice = grid.slice(time, origin);
        long now = spec.now(context);
        boolean behind = time <= now && grid.endedBy(now, slice, origin) > 0;
        long missed = behind ? grid.endedBy(windows.expiredUpTo(now), slice, origin) : 0;
        if (slices == null) {
            visitWindows(row, slice, missed, origin);
        } else {
            gather(slices, row, slice, behind || Rows.withdraws(row), missed, origin);
        }
        context.countLateRows(missed);
        latePairs.offer(row, missed > 0);
    }

    @Override
    public void onChangeEnd() {
        while (changed.next()) {
            int window = (int) changed.value();
            groups.select(window);
            flag(window, CHANGED, false);
            consider(window, context.firing(Times.START, changed.keyGroup(), groups.key));
        }
    }

    @Override
    void beforePane() {
        if (slices == null) {
            return;
        }
        long window = groups.selected.subKey;
        for (int entry;
                (entry = slices.order().ceiling(groups.key, SLICE + grid.firstSlice(window))) != Table.NONE
                        && slices.subKey(entry) < SLICE + grid.endSlice(window); ) {
            handOut(slices, entry);
        }
        groups.selected.subKey = window;
    }

    private void gather(Table gathered, Row row, long slice, boolean urgent, long missed, long origin) {
        int entry = gathered.find(groups.key, SLICE + slice);
        if (entry != Table.NONE && !urgent) {
            groups.other.subKey = SLICE + slice;
            registers.reset();
            accumulator.add(gathered.edit(entry), gathered.valueAt(entry) + 1, row, registers, groups.other);
            gathered.set(entry, 0, gathered.get(entry, 0) + 1);
            return;
        }
        if (entry == Table.NONE && windows.byClock()) {
            // Rows of two slices can then tie in event time, and must reach their windows in the order they came.
            entry = gathered.order().floor(groups.key, SLICE + slice);
        }
        if (entry != Table.NONE) {
            handOut(gathered, entry);
        }
        visitWindows(row, slice, missed, origin);
        if (!urgent) {
            entry = gathered.insert(
                    groups.key, SLICE + slice, 1 + spec.aggregation().stateWords());
            accumulator.open(gathered.edit(entry), gathered.valueAt(entry) + 1);
        }
    }

    /** Merges a slice into its windows, all of which its first row opened, and removes it. */
    private void handOut(Table gathered, int entry) {
        long slice = gathered.subKey(entry) - SLICE;
        long rows = gathered.get(entry, 0);
        int at = gathered.valueAt(entry) + 1;
        groups.other.subKey = SLICE + slice;
        for (long number = grid.firstWindow(slice); rows > 0 && number <= grid.lastWindow(slice); number++) {
            int window = groups.find(number);
            registers.reset();
            accumulator.merge(
                    table.edit(window),
                    groups.stateAt(window),
                    gathered.read(entry),
                    at,
                    registers,
                    groups.selected,
                    groups.other);
            count(window, rows);
        }
        accumulator.clear(gathered.edit(entry), at, groups.other);
        gathered.remove(entry);
    }

    private void visitWindows(Row row, long slice, long missed, long origin) {
        long first = grid.firstWindow(slice);
        long all = grid.lastWindow(slice) - first + 1;
        boolean taken = missed > 0;
        for (long i = missed; i < all; i++) {
            taken |= visit(row, first + i, origin);
        }
        if (!taken) {
            context.countSkippedRow();
        }
    }

    /** Returns false for a withdrawal from a window that has no rows. */
    private boolean visit(Row row, long number, long origin) {
        int window = groups.find(number);
        registers.reset();
        if (!Rows.withdraws(row)) {
            window = window != Table.NONE ? window : open(grid.start(number, origin), grid.end(number, origin));
            accumulator.add(table.edit(window), groups.stateAt(window), row, registers, groups.selected);
            count(window, 1);
        } else if (window != Table.NONE && table.get(window, ROWS) > 0) {
            accumulator.retract(table.edit(window), groups.stateAt(window), row, registers, groups.selected);
            count(window, -1);
        } else {
            return false;
        }
        if (!spec.input().updating()) {
            consider(window, true);
        } else if (!has(window, CHANGED)) {
            flag(window, CHANGED, true);
            changed.add(groups.key, window);
            context.requestChangeEnd();
        }
        return true;
    }
}
