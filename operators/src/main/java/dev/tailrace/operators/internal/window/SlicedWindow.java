package dev.tailrace.operators.internal.window;

import dev.tailrace.core.internal.plan.OperatorContext;
import dev.tailrace.core.internal.plan.Upcoming;
import dev.tailrace.core.internal.row.Rows;
import dev.tailrace.core.internal.specialize.Specializer;
import dev.tailrace.core.internal.state.Prefetch;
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
 * <p>A row is added to its slice alone. While a key has windows to fire, a {@link Cursor} steps through them. A result takes
 * three merges on average however many slices it covers, and nothing is subtracted, so it is sound for floats and works for
 * {@code min} and {@code max}. A slice that no cursor will reach sets its block's timer, which starts one, so empty windows
 * cost nothing.
 */
final class SlicedWindow extends WindowOperator {
    private static final @Nullable WindowSpec CONSTANT = Specializer.constant(MethodHandles.lookup(), WindowSpec.class);

    // Sub-keys that no slice or block has.
    private static final long CURSOR = Long.MIN_VALUE;
    private static final long SCRATCH = Long.MIN_VALUE + 1;

    private final WindowSpec spec;
    private final Groups groups;
    private final Table table;
    private final Timers timers;
    private final Cursor cursor = new Cursor();
    private final long[] scratch;
    private final Row result;
    /** The entry that the cursor was loaded from. */
    private int cursorEntry;

    /** While a window fires: the block that was last looked up, since its slices are visited in runs. */
    private long recentBlock;

    private int recentEntry;

    SlicedWindow(WindowSpec spec, OperatorContext context) {
        super(spec, context);
        this.spec = spec;
        this.groups = new Groups(context, spec.key(), spec.aggregation(), Cursor.WORDS, Table.Feature.TIMERS);
        this.table = groups.table;
        this.timers = table.timers();
        context.resultsAwait(table, spec.windows().byClock());
        this.scratch = new long[spec.aggregation().stateWords()];
        this.result = Rows.blank(spec.result().schema());
    }

    @Override
    public void onRow(int input, Row row) {
        if (!addToOpenSlice(row)) {
            addToAny(row);
        }
    }

    /** The usual case, kept apart so that it is compiled with nothing else in its registers. */
    private boolean addToOpenSlice(Row row) {
        WindowSpec plan = spec();
        long time = plan.timeOf(row, context);
        if (!plan.needsNoKeyRow()
                || !plan.key().isWord(row)
                || (!plan.windows().byClock() && time <= context.watermark())) {
            return false;
        }
        long key = plan.key().word(row);
        long slice = plan.grid().slice(time, plan.windows().offset());
        int block = table.guess(key, plan.blocks().blockOf(slice));
        if (block == Table.NONE) {
            return false;
        }
        long[] page = table.edit(block);
        int value = Table.valueAfterWord(block);
        if (!Table.isEntry(page, block, key, plan.blocks().blockOf(slice))) {
            return false;
        }
        int at = value + plan.blocks().offset(slice);
        long held = page[value];
        if ((held & plan.blocks().bit(slice)) == 0) {
            if (!follows(held, slice, plan.grid().firstWindow(slice))) {
                return false;
            }
            start(page, value, slice);
        }
        registers.reset();
        plan.accumulator().add(page, at, row, registers, groups.selected);
        return true;
    }

    private void addToAny(Row row) {
        WindowSpec plan = spec();
        if (!plan.key().selectWord(row, groups.key)) {
            plan.key().select(row, groups.key);
        }
        long time = plan.timeOf(row, context);
        long slice = plan.grid().slice(time, plan.origin(groups.key));
        if (!plan.windows().byClock() && time <= context.watermark()) {
            addBehindWatermark(row, slice);
            return;
        }
        int block = blockWith(slice);
        add(block != Table.NONE ? block : openSlice(slice, plan.grid().firstWindow(slice)), slice, row);
    }

    @Override
    public void lookAhead(Upcoming upcoming) {
        WindowSpec plan = spec();
        if (plan.windows().staggered() || !groups.prefetch.isWorthwhile()) {
            return;
        }
        SliceBlocks blocks = plan.blocks();
        upcoming.rewind();
        for (Row row; (row = upcoming.next()) != null; ) {
            if (plan.key().isWord(row)) {
                long slice = plan.grid()
                        .slice(plan.timeOf(row, context), plan.windows().offset());
                groups.prefetch.add(plan.key().word(row), blocks.blockOf(slice), blocks.lastWord(slice));
            }
        }
        groups.prefetch.run();
    }

    @Override
    void advance(long time) {
        int fetched = 0;
        for (int entry; (entry = timers.firstDue(time)) != Table.NONE; ) {
            if (--fetched < 0) {
                fetched = fetchAhead(time);
            }
            fire(entry);
        }
    }

    /** A window's oldest slice has long left the cache. Reading those of several at once overlaps the misses. Returns how many. */
    private int fetchAhead(long time) {
        SliceBlocks blocks = spec().blocks();
        int count = 0;
        for (int due; count < Prefetch.MOST && (due = timers.peek(count + 1, time)) != Table.NONE; count++) {
            long[] page = table.peek(due);
            int value = Table.valueAfterWord(due);
            if (page != null && Table.isEntry(page, due, page[value - 1], CURSOR)) {
                long oldest = spec().grid().firstSlice(page[value]);
                groups.prefetch.add(page[value - 1], blocks.blockOf(oldest), blocks.lastWord(oldest));
            }
        }
        groups.prefetch.run();
        return count;
    }

    private int openSlice(long slice, long firstOpenWindow) {
        SliceBlocks blocks = spec().blocks();
        int block = find(blocks.blockOf(slice));
        if (block == Table.NONE) {
            block = table.insert(groups.key, blocks.blockOf(slice), blocks.words());
        }
        long[] page = table.edit(block);
        int value = Table.valueAt(block, groups.key);
        boolean follows = follows(page[value], slice, firstOpenWindow);
        start(page, value, slice);
        if (!follows && (!loadCursor(find(CURSOR)) || firstOpenWindow > cursor.last)) {
            wake(block, firstOpenWindow);
        }
        return block;
    }

    /** Whether the cursor that serves the slice before goes on to this one. Asking the cursor would cost a cache miss. */
    private boolean follows(long held, long slice, long firstOpenWindow) {
        return (held & spec().blocks().bit(slice) >>> 1) != 0
                && firstOpenWindow <= spec().grid().lastWindow(slice - 1);
    }

    private void start(long[] page, int value, long slice) {
        SliceBlocks blocks = spec().blocks();
        int at = value + blocks.offset(slice);
        page[value] |= blocks.bit(slice);
        for (int i = 0; i < blocks.sliceWords(); i++) {
            page[at + i] = 0;
        }
        spec().accumulator().open(page, at);
    }

    private void wake(int block, long window) {
        long end = spec().grid().end(window, spec().origin(groups.key));
        if (!timers.isSet(block) || end < timers.time(block)) {
            timers.set(block, end);
        }
    }

    /** Some of the row's windows may have fired, and then the cursor has totals that the row belongs in. */
    private void addBehindWatermark(Row row, long slice) {
        Grid grid = spec().grid();
        long missed = grid.endedBy(context.watermark(), slice, spec().origin(groups.key));
        long firstOpen = grid.firstWindow(slice) + missed;
        if (firstOpen <= grid.lastWindow(slice)) {
            boolean isNew = blockWith(slice) == Table.NONE;
            add(isNew ? openSlice(slice, firstOpen) : blockWith(slice), slice, row);
            if (loadCursor(find(CURSOR)) && slice < cursor.reached) {
                addToTotals(row, slice, isNew);
            }
        }
        if (missed > 0) {
            context.countLateRows(missed);
            lateRows.onRow(row);
        }
    }

    private void addToTotals(Row row, long slice, boolean isNew) {
        cursor.last = Math.max(cursor.last, spec().grid().lastWindow(slice));
        if (slice >= cursor.middle) {
            add(cursorEntry, CURSOR, row);
        } else {
            long later = isNew ? firstHeld(slice + 1, cursor.middle) : cursor.middle;
            if (later < cursor.middle) {
                merge(blockWith(slice), slice, blockWith(later), later);
            }
            for (long earlier = cursor.head; (earlier = firstHeld(earlier, slice)) < slice; earlier++) {
                add(blockWith(earlier), earlier, row);
            }
            cursor.head = Math.min(cursor.head, slice);
        }
        storeCursor();
    }

    private void fire(int due) {
        WindowSpec plan = spec();
        Grid grid = plan.grid();
        long subKey = groups.select(due);
        recentBlock = CURSOR;
        long end = timers.time(due);
        long origin = plan.origin(groups.key);
        boolean wanted = context.firing(end, timers.keyGroup(due), groups.key);
        if (!loadCursor(subKey == CURSOR ? due : find(CURSOR))) {
            long slice = plan.blocks().first(subKey, table.get(due, 0));
            long first = grid.firstWindow(slice) + grid.endedBy(end - 1, slice, origin);
            cursorEntry = groups.open(plan.accumulator());
            cursor.start(first, grid.firstSlice(first));
        }
        long window = cursor.next;
        reach(grid.endSlice(window));
        if (grid.firstSlice(window) > cursor.middle) {
            flip(grid.firstSlice(window));
        }
        if (wanted) {
            write(grid.firstSlice(window), end);
            plan.columns().write(result, grid.start(window, origin), end, WindowColumns.ON_TIME, 0);
        }
        drop(grid.firstSlice(window), grid.firstSlice(window + 1));
        if (window < cursor.last) {
            cursor.next++;
            storeCursor();
            timers.set(cursorEntry, grid.end(cursor.next, origin));
        } else {
            closeCursor();
        }
        if (wanted) {
            next.onRow(result);
        }
    }

    /** Pushes the slices before {@code end} onto the back. */
    private void reach(long end) {
        for (long slice = cursor.reached; slice < end; slice++) {
            int block = recentBlockWith(slice);
            if (block != Table.NONE) {
                timers.cancel(block);
                merge(cursorEntry, CURSOR, block, slice);
                cursor.last = spec().grid().lastWindow(slice);
            }
        }
        cursor.reached = end;
    }

    /** Makes the back, from slice {@code start} on, the front. */
    private void flip(long start) {
        cursor.middle = cursor.reached;
        cursor.head = cursor.reached;
        int later = Table.NONE;
        for (long slice = cursor.reached - 1; slice >= start; slice--) {
            int block = recentBlockWith(slice);
            if (block != Table.NONE) {
                if (later != Table.NONE) {
                    merge(block, slice, later, cursor.head);
                }
                later = block;
                cursor.head = slice;
            }
        }
        groups.selected.subKey = CURSOR;
        groups.empty(cursorEntry);
    }

    private void write(long start, long end) {
        Accumulator accumulator = spec().accumulator();
        Arrays.fill(scratch, 0);
        accumulator.open(scratch, 0);
        for (cursor.head = Math.max(start, cursor.head); cursor.head < cursor.middle; cursor.head++) {
            int block = recentBlockWith(cursor.head);
            if (block != Table.NONE) {
                merge(scratch, 0, SCRATCH, block, cursor.head);
                break;
            }
        }
        merge(scratch, 0, SCRATCH, cursorEntry, CURSOR);
        spec().write(groups, scratch, 0, end, registers, result);
        accumulator.clear(scratch, 0, groups.selected);
    }

    private void drop(long from, long end) {
        for (long slice = from; slice < end; slice++) {
            int block = recentBlockWith(slice);
            if (block != Table.NONE) {
                long[] page = table.edit(block);
                groups.selected.subKey = slice;
                spec().accumulator().clear(page, at(block, slice), groups.selected);
                if ((page[Table.valueAt(block, groups.key)] &= ~spec().blocks().bit(slice)) == 0) {
                    table.remove(block);
                    recentEntry = Table.NONE;
                }
            }
        }
    }

    /** The block that it had got to gave up its timer, and may have later slices. */
    private void closeCursor() {
        groups.selected.subKey = CURSOR;
        groups.remove(cursorEntry);
        SliceBlocks blocks = spec().blocks();
        int block = find(blocks.blockOf(cursor.reached));
        if (block != Table.NONE) {
            wake(block, spec().grid().firstWindow(blocks.first(blocks.blockOf(cursor.reached), table.get(block, 0))));
        }
    }

    private boolean loadCursor(int entry) {
        cursorEntry = entry;
        if (cursorEntry != Table.NONE) {
            cursor.load(table.read(cursorEntry), Table.valueAt(cursorEntry, groups.key));
        }
        return cursorEntry != Table.NONE;
    }

    private void storeCursor() {
        cursor.store(table.edit(cursorEntry), Table.valueAt(cursorEntry, groups.key));
    }

    /** The first slice from {@code from} on that has rows, or {@code end} if there is none before that. */
    private long firstHeld(long from, long end) {
        long slice = from;
        while (slice < end && blockWith(slice) == Table.NONE) {
            slice++;
        }
        return Math.min(slice, end);
    }

    private void add(int entry, long slice, Row row) {
        registers.reset();
        groups.selected.subKey = slice;
        spec().accumulator().add(table.edit(entry), at(entry, slice), row, registers, groups.selected);
    }

    private void merge(int entry, long slice, int later, long laterSlice) {
        merge(table.edit(entry), at(entry, slice), slice, later, laterSlice);
    }

    private void merge(long[] state, int at, long slice, int later, long laterSlice) {
        registers.reset();
        groups.selected.subKey = slice;
        groups.other.subKey = laterSlice;
        spec().accumulator()
                .merge(state, at, table.read(later), at(later, laterSlice), registers, groups.selected, groups.other);
    }

    /** Where the accumulators of a slice, or of the cursor, start in its entry's array. */
    private int at(int entry, long slice) {
        return Table.valueAt(entry, groups.key)
                + (slice == CURSOR ? Cursor.WORDS : spec().blocks().offset(slice));
    }

    /** The slice's block, or {@link Table#NONE} if the slice has no rows. */
    private int blockWith(long slice) {
        return ifHolds(find(spec().blocks().blockOf(slice)), slice);
    }

    private int recentBlockWith(long slice) {
        long block = spec().blocks().blockOf(slice);
        if (block != recentBlock) {
            recentBlock = block;
            recentEntry = find(block);
        }
        return ifHolds(recentEntry, slice);
    }

    private int ifHolds(int block, long slice) {
        return block != Table.NONE
                        && (table.read(block)[Table.valueAt(block, groups.key)]
                                        & spec().blocks().bit(slice))
                                != 0
                ? block
                : Table.NONE;
    }

    private int find(long subKey) {
        return Words.length(groups.key) == 1 ? groups.findWord(subKey) : groups.find(subKey);
    }

    private WindowSpec spec() {
        return CONSTANT != null ? CONSTANT : spec;
    }
}
