package dev.tailrace.operators.internal.ranking;

import dev.tailrace.core.internal.plan.KeySelector;
import dev.tailrace.core.internal.plan.Operator;
import dev.tailrace.core.internal.plan.OperatorContext;
import dev.tailrace.core.internal.row.Rows;
import dev.tailrace.core.internal.state.CompoundKey;
import dev.tailrace.core.internal.state.Table;
import dev.tailrace.core.internal.state.Timers;
import dev.tailrace.core.internal.time.Times;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.internal.bag.RowBag;
import dev.tailrace.operators.internal.window.Grid;
import dev.tailrace.operators.internal.window.Windowing;
import org.jspecify.annotations.Nullable;

/** Runs a {@link WindowTopSpec}. Each open window of a key has a head, whose timer is its end, and a bag of its best rows. */
final class WindowTop extends Operator {
    /** A head's one word. */
    private static final int ARRIVALS = 0;

    private final OperatorContext context;
    private final KeySelector selector;
    private final int limit;
    private final long timeUnit;
    private final @Nullable Grid grid;
    private final long origin;

    // The words of the bounds: in a result if there is a grid, and otherwise, for the end, in the input.
    private final int startAt;
    private final int endAt;

    private final Row key;
    private final CompoundKey bagKey = new CompoundKey();
    private final Table heads;
    private final Timers timers;
    private final RankOrder order;
    private final RowBag bag;
    private final Row entrant;
    private final Row worst;
    private final RankedRow results;

    WindowTop(WindowTopSpec spec, OperatorContext context) {
        Schema input = spec.input().schema();
        Schema output = spec.result().schema();
        Windowing windows = spec.windows();
        this.context = context;
        selector = spec.key();
        limit = spec.ranks().limit();
        timeUnit = spec.result().timeUnit();
        grid = windows == null ? null : (Grid) windows.division();
        origin = windows == null ? 0 : windows.offset();
        startAt = windows == null ? -1 : Rows.cell(output, WindowTopSpec.START).offset();
        endAt = Rows.cell(windows == null ? input : output, WindowTopSpec.END).offset();
        key = selector.newKey();
        heads = context.table("windows", Table.Feature.TIMERS);
        context.resultsAwait(heads, false);
        timers = heads.timers();
        order = new RankOrder(spec.ranks(), input);
        bag = new RowBag(context.table("entrants", Table.Feature.COMPOUND_KEYS), input, order);
        entrant = Rows.blank(input);
        worst = Rows.blank(input);
        results = new RankedRow(spec.ranks(), input, output);
    }

    @Override
    public void onRow(int input, Row row) {
        selector.select(row, key);
        boolean inTime = grid == null ? offer(row, 0, Words.get(row, endAt)) : offerToAll(row, grid);
        if (!inTime) {
            context.output(WindowTopSpec.LATE_ROWS).onRow(row);
        }
    }

    @Override
    public long onWatermark(long watermark) {
        for (int head; (head = timers.firstDue(watermark)) != Table.NONE; ) {
            fire(head);
        }
        // The results of a window that is still open can be as early as the start of the watermark's unit.
        return Times.floor(watermark, timeUnit);
    }

    private boolean offerToAll(Row row, Grid windows) {
        long slice = windows.slice(Words.eventTime(row), origin);
        long first = windows.firstWindow(slice);
        long count = windows.lastWindow(slice) - first + 1;
        if (count <= 0) {
            context.countSkippedRow();
        }
        boolean inTime = true;
        for (long i = 0; i < count; i++) {
            inTime &= offer(row, first + i, windows.end(first + i, origin));
        }
        return inTime;
    }

    /** Returns false if the window has closed. */
    private boolean offer(Row row, long window, long end) {
        if (end <= context.watermark()) {
            context.countLateRows(1);
            return false;
        }
        int head = heads.find(key, window);
        if (head == Table.NONE) {
            head = heads.insert(key, window, 1);
            timers.set(head, end);
        }
        long number = heads.get(head, ARRIVALS) + 1;
        heads.set(head, ARRIVALS, number);
        RankOrder.enter(row, number, Twins.NONE, entrant);
        selectBag(window);
        if (number <= limit) {
            bag.add(entrant, 1);
            return true;
        }
        // Either this row or the worst so far has lost for good.
        context.countSkippedRow();
        bag.load(bag.last(), worst);
        if (order.compare(entrant, worst) < 0) {
            bag.add(entrant, 1);
            bag.remove(worst);
        }
        return true;
    }

    private void fire(int head) {
        long window = heads.subKey(head);
        long end = timers.time(head);
        heads.copyKey(head, key);
        boolean wanted = context.firing(end, timers.keyGroup(head), key);
        heads.remove(head);
        selectBag(window);
        long rank = 0;
        for (long node = bag.first(); wanted && node != RowBag.NONE; node = bag.next(node)) {
            bag.load(node, entrant);
            Row result = results.of(entrant, ++rank, Rows.INSERT);
            if (grid != null) {
                Words.put(result, startAt, grid.start(window, origin));
                Words.put(result, endAt, end);
            }
            Words.setEventTime(result, Times.minus(end, timeUnit));
            context.output(0).onRow(result);
        }
        bag.clear();
    }

    private void selectBag(long window) {
        bag.of(bagKey.of(key).add(window).words());
    }
}
