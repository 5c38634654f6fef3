package dev.tailrace.operators.internal.window;

import dev.tailrace.core.internal.plan.OperatorContext;
import dev.tailrace.core.internal.row.Rows;
import dev.tailrace.core.internal.specialize.Specializer;
import dev.tailrace.core.internal.state.Table;
import dev.tailrace.core.internal.state.Timers;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.Row;
import dev.tailrace.operators.internal.aggregate.Accumulator;
import dev.tailrace.operators.internal.steps.Groups;
import dev.tailrace.operators.internal.steps.Templates;
import java.lang.invoke.MethodHandles;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Windows that overlap and give one result each. A template: see {@link Templates}.
 *
 * <p>A row is added to its slice alone. While a key has windows to fire it has a cursor, which steps through them and keeps
 * the slices that they have reached as a queue of two stacks. So a result takes three merges on average however many slices
 * it covers, and nothing is subtracted: it is exact for floats, and works for {@code min} and {@code max}.
 *
 * <pre>
 *        front: each slice also holds all       back: each slice holds its own rows,      not reached yet
 *        the later ones of the front            and the cursor holds their total
 *      | HEAD ...                             | MIDDLE ...                              | REACHED ...
 * </pre>
 *
 * When a window starts inside the back, the back becomes the front. A slice that no cursor will reach has a timer of its
 * own, which starts one, so empty windows cost nothing.
 */
final class SlicedWindow extends WindowOperator {
    private static final @Nullable WindowSpec CONSTANT = Specializer.constant(MethodHandles.lookup(), WindowSpec.class);

    // Sub-keys that no slice has.
    private static final long CURSOR = Long.MIN_VALUE;
    private static final long SCRATCH = Long.MIN_VALUE + 1;

    // A cursor's own words, which follow its accumulators: the windows that it has to fire, and the bounds of its
    // stacks.
    private static final int NEXT = 0;
    private static final int LAST = 1;
    private static final int HEAD = 2;
    private static final int MIDDLE = 3;
    private static final int REACHED = 4;
    private static final int CURSOR_WORDS = 5;

    private final WindowSpec spec;
    private final Groups groups;
    private final Table table;
    private final Timers timers;
    private final long[] scratch;
    private final Row result;

    SlicedWindow(WindowSpec spec, OperatorContext context) {
        super(spec, context);
        this.spec = spec;
        this.groups = new Groups(context, spec.key(), spec.aggregation(), 0, Table.Feature.TIMERS);
        this.table = groups.table;
        this.timers = table.timers();
        this.scratch = new long[spec.aggregation().stateWords()];
        this.result = Rows.blank(spec.result().schema());
    }

    @Override
    public void onRow(int input, Row row) {
        WindowSpec plan = spec();
        boolean oneWord = plan.key().selectWord(row, groups.key);
        if (!oneWord) {
            plan.key().select(row, groups.key);
        }
        long time = plan.timeOf(row, context);
        long slice = plan.grid().slice(time, plan.origin(groups.key));
        if (!plan.windows().byClock() && time <= context.watermark()) {
            addBehindWatermark(row, slice);
            return;
        }
        int entry = oneWord ? groups.findWord(slice) : groups.find(slice);
        if (entry == Table.NONE) {
            entry = openSlice(slice, plan.grid().firstWindow(slice));
        }
        add(entry, slice, row);
    }

    @Override
    void advance(long time) {
        for (int entry; (entry = timers.firstDue(time)) != Table.NONE; ) {
            fire(entry);
        }
    }

    private void add(int entry, long subKey, Row row) {
        registers.reset();
        groups.selected.subKey = subKey;
        spec().accumulator().add(table.edit(entry), Table.valueAt(entry, groups.key), row, registers, groups.selected);
    }

    private int openSlice(long slice, long firstOpenWindow) {
        int cursor = find(CURSOR);
        groups.selected.subKey = slice;
        int entry = groups.open(spec().accumulator());
        if (cursor == Table.NONE || firstOpenWindow > get(cursor, LAST)) {
            timers.set(entry, spec().grid().end(firstOpenWindow, spec().origin(groups.key)));
        }
        return entry;
    }

    /** Some of the row's windows may have fired, and then the cursor has totals that the row belongs in. */
    private void addBehindWatermark(Row row, long slice) {
        Grid grid = spec().grid();
        long missed = grid.endedBy(context.watermark(), slice, spec().origin(groups.key));
        long firstOpen = grid.firstWindow(slice) + missed;
        if (firstOpen <= grid.lastWindow(slice)) {
            int entry = find(slice);
            boolean isNew = entry == Table.NONE;
            entry = isNew ? openSlice(slice, firstOpen) : entry;
            add(entry, slice, row);
            int cursor = find(CURSOR);
            if (cursor != Table.NONE && slice < get(cursor, REACHED)) {
                set(cursor, LAST, Math.max(get(cursor, LAST), grid.lastWindow(slice)));
                if (slice >= get(cursor, MIDDLE)) {
                    add(cursor, CURSOR, row);
                } else {
                    addToFront(cursor, entry, slice, isNew, row);
                }
            }
        }
        if (missed > 0) {
            context.countLateRows(missed);
            lateRows.onRow(row);
        }
    }

    private void addToFront(int cursor, int entry, long slice, boolean isNew, Row row) {
        long later = isNew ? firstHeld(slice + 1, get(cursor, MIDDLE)) : Long.MAX_VALUE;
        if (later < get(cursor, MIDDLE)) {
            merge(entry, slice, find(later), later);
        }
        for (long earlier = get(cursor, HEAD); (earlier = firstHeld(earlier, slice)) < slice; earlier++) {
            add(find(earlier), earlier, row);
        }
        set(cursor, HEAD, Math.min(get(cursor, HEAD), slice));
    }

    private void fire(int due) {
        WindowSpec plan = spec();
        Grid grid = plan.grid();
        long subKey = groups.select(due);
        long end = timers.time(due);
        long origin = plan.origin(groups.key);
        boolean wanted = context.firing(end, timers.keyGroup(due), groups.key);
        int cursor = subKey == CURSOR ? due : find(CURSOR);
        if (cursor == Table.NONE) {
            cursor = openCursor(grid.firstWindow(subKey) + grid.endedBy(end - 1, subKey, origin));
        }
        long window = get(cursor, NEXT);
        reach(cursor, grid.endSlice(window));
        if (grid.firstSlice(window) > get(cursor, MIDDLE)) {
            flip(cursor, grid.firstSlice(window));
        }
        if (wanted) {
            write(cursor, grid.firstSlice(window), end);
            plan.columns().write(result, grid.start(window, origin), end, WindowColumns.ON_TIME, 0);
        }
        step(cursor, window, origin);
        if (wanted) {
            next.onRow(result);
        }
    }

    private int openCursor(long window) {
        groups.selected.subKey = CURSOR;
        int cursor = table.resize(groups.open(spec().accumulator()), scratch.length + CURSOR_WORDS);
        set(cursor, NEXT, window);
        set(cursor, HEAD, spec().grid().firstSlice(window));
        set(cursor, MIDDLE, get(cursor, HEAD));
        set(cursor, REACHED, get(cursor, HEAD));
        return cursor;
    }

    /** Pushes the slices before {@code end} onto the back. */
    private void reach(int cursor, long end) {
        for (long slice = get(cursor, REACHED); slice < end; slice++) {
            int entry = find(slice);
            if (entry != Table.NONE) {
                timers.cancel(entry);
                merge(cursor, CURSOR, entry, slice);
                set(cursor, LAST, spec().grid().lastWindow(slice));
            }
        }
        set(cursor, REACHED, end);
    }

    /** Makes the back, from slice {@code start} on, the front. */
    private void flip(int cursor, long start) {
        int later = Table.NONE;
        long head = get(cursor, REACHED);
        for (long slice = head - 1; slice >= start; slice--) {
            int entry = find(slice);
            if (entry != Table.NONE) {
                if (later != Table.NONE) {
                    merge(entry, slice, later, head);
                }
                later = entry;
                head = slice;
            }
        }
        set(cursor, HEAD, head);
        set(cursor, MIDDLE, get(cursor, REACHED));
        groups.selected.subKey = CURSOR;
        groups.empty(cursor);
    }

    private void write(int cursor, long start, long end) {
        Accumulator accumulator = spec().accumulator();
        long head = firstHeld(Math.max(start, get(cursor, HEAD)), get(cursor, MIDDLE));
        set(cursor, HEAD, head);
        Arrays.fill(scratch, 0);
        accumulator.open(scratch, 0);
        if (head < get(cursor, MIDDLE)) {
            merge(scratch, 0, SCRATCH, find(head), head);
        }
        merge(scratch, 0, SCRATCH, cursor, CURSOR);
        spec().write(groups, scratch, 0, end, registers, result);
        accumulator.clear(scratch, 0, groups.selected);
    }

    /** Drops the slices that the next window lacks, and moves the cursor on to that window if it has any rows. */
    private void step(int cursor, long window, long origin) {
        Grid grid = spec().grid();
        for (long slice = grid.firstSlice(window); slice < grid.firstSlice(window + 1); slice++) {
            int entry = find(slice);
            if (entry != Table.NONE) {
                groups.remove(entry);
            }
        }
        if (window < get(cursor, LAST)) {
            set(cursor, NEXT, window + 1);
            timers.set(cursor, grid.end(window + 1, origin));
        } else {
            groups.selected.subKey = CURSOR;
            groups.remove(cursor);
        }
    }

    /** The first slice from {@code from} on that has rows, or {@code end} if there is none before that. */
    private long firstHeld(long from, long end) {
        long slice = from;
        while (slice < end && find(slice) == Table.NONE) {
            slice++;
        }
        return Math.min(slice, end);
    }

    private void merge(int entry, long subKey, int later, long laterSubKey) {
        merge(table.edit(entry), Table.valueAt(entry, groups.key), subKey, later, laterSubKey);
    }

    private void merge(long[] state, int at, long subKey, int later, long laterSubKey) {
        registers.reset();
        groups.selected.subKey = subKey;
        groups.other.subKey = laterSubKey;
        spec().accumulator()
                .merge(
                        state,
                        at,
                        table.read(later),
                        Table.valueAt(later, groups.key),
                        registers,
                        groups.selected,
                        groups.other);
    }

    private int find(long subKey) {
        return Words.length(groups.key) == 1 ? groups.findWord(subKey) : groups.find(subKey);
    }

    private long get(int cursor, int word) {
        return table.read(cursor)[Table.valueAt(cursor, groups.key) + scratch.length + word];
    }

    private void set(int cursor, int word, long value) {
        table.edit(cursor)[Table.valueAt(cursor, groups.key) + scratch.length + word] = value;
    }

    private WindowSpec spec() {
        return CONSTANT != null ? CONSTANT : spec;
    }
}
