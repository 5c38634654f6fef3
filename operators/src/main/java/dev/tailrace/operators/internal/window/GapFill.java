package dev.tailrace.operators.internal.window;

import dev.tailrace.core.internal.plan.Operator;
import dev.tailrace.core.internal.plan.OperatorContext;
import dev.tailrace.core.internal.plan.Receiver;
import dev.tailrace.core.internal.row.Rows;
import dev.tailrace.core.internal.state.ChangedKeys;
import dev.tailrace.core.internal.state.StoredRows;
import dev.tailrace.core.internal.state.Table;
import dev.tailrace.core.internal.time.Times;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.Row;
import dev.tailrace.operators.internal.steps.UpdatePairs;

/**
 * Runs a {@link GapFillSpec}. A sub-key is a window's number.
 *
 * <p>What a window should show follows from the bars with trades alone. To <em>settle</em> it is to work that out and
 * send the difference from what was sent. A window is settled when the watermark reaches its end, so that real and filled
 * bars leave in one order of time, and again after each revision that can reach it.
 */
final class GapFill extends Operator {
    private final GapFillSpec spec;
    private final WindowSpec window;
    private final Grid grid;
    private final OperatorContext context;
    private final Receiver next;
    private final UpdatePairs lateRows;
    /** The bars with trades, each until no window that is filled from it can change. */
    private final Table traded;
    /** The windows to settle: by a timer at their end, or if that is past, at the end of the change. */
    private final Table due;
    /** What was sent for each window that can still be revised. */
    private final Table sent;

    private final ChangedKeys revised = new ChangedKeys();
    private final Row key;
    private final Row bar;
    private final Row old;

    GapFill(GapFillSpec spec, OperatorContext context) {
        this.spec = spec;
        this.window = spec.window();
        this.grid = window.grid();
        this.context = context;
        this.next = context.output(0);
        this.lateRows = new UpdatePairs(window.input().schema(), context.output(WindowSpec.LATE_ROWS));
        this.traded = context.table("traded", Table.Feature.ORDER, Table.Feature.TIMERS);
        this.due = context.table("due", Table.Feature.TIMERS);
        context.resultsAwait(due, false);
        this.sent = context.table("sent", Table.Feature.TIMERS);
        this.key = spec.key().newKey();
        this.bar = Rows.blank(window.result().schema());
        this.old = Rows.blank(window.result().schema());
    }

    @Override
    public void onRow(int input, Row row) {
        if (input == WindowSpec.LATE_ROWS) {
            lateRows.offer(row, true);
            return;
        }
        if (Words.kindCode(row) == Rows.UPDATE_BEFORE) {
            return;
        }
        spec.key().select(row, key);
        long number = numberAt(Words.get(row, window.columns().bounds()));
        if (!Rows.withdraws(row)) {
            int entry = StoredRows.put(traded, key, number, 0, row);
            traded.timers().set(entry, expiry(number));
        } else if (traded.find(key, number) != Table.NONE) {
            traded.remove(traded.find(key, number));
        }
        if (end(number) > context.watermark()) {
            schedule(number);
        } else if (due.find(key, number) == Table.NONE) {
            revised.add(key, due.insert(key, number, 0));
            context.requestChangeEnd();
        }
    }

    @Override
    public void onChangeEnd() {
        while (revised.next()) {
            long number = take((int) revised.value());
            boolean wanted = context.firing(Times.START, revised.keyGroup(), key);
            settle(number, false, wanted);
            // The fills after it, as far as they went or now go.
            while (traded.find(key, ++number) == Table.NONE) {
                if (end(number) > context.watermark()) {
                    schedule(number);
                    break;
                }
                if (!settle(number, false, wanted)) {
                    break;
                }
            }
        }
    }

    @Override
    public long onWatermark(long watermark) {
        for (int entry; (entry = due.timers().firstDue(watermark)) != Table.NONE; ) {
            long time = due.timers().time(entry);
            int keyGroup = due.timers().keyGroup(entry);
            long number = take(entry);
            if (settle(number, watermark == Times.END, context.firing(time, keyGroup, key)) && time != Times.END) {
                schedule(number + 1);
            }
        }
        for (int entry; (entry = sent.timers().firstDue(watermark)) != Table.NONE; ) {
            sent.remove(entry);
        }
        for (int entry; (entry = traded.timers().firstDue(watermark)) != Table.NONE; ) {
            retire(entry, watermark);
        }
        return watermark;
    }

    /** Returns whether the window has a bar, or had one. */
    private boolean settle(long number, boolean inputEnded, boolean wanted) {
        boolean exists = compose(number, inputEnded);
        int entry = sent.find(key, number);
        if (wanted && entry != Table.NONE) {
            revise(entry, exists);
        } else if (wanted && exists) {
            if (window.result().updating()) {
                sent.timers().set(StoredRows.insert(sent, key, number, 0, bar), expiry(number));
            }
            send(bar, Rows.INSERT);
        }
        return exists || entry != Table.NONE;
    }

    /** Puts what the window should show into {@link #bar}, or returns false if that is nothing. */
    private boolean compose(long number, boolean inputEnded) {
        int source = traded.order().floor(key, number);
        if (source == Table.NONE) {
            return false;
        }
        StoredRows.load(traded, source, 0, bar);
        if (traded.subKey(source) == number) {
            return true;
        }
        if (number > lastFilledFrom(source) || (inputEnded && traded.order().after(source) == Table.NONE)) {
            return false;
        }
        spec.flat().flatten(bar);
        window.columns().write(bar, grid.start(number, window.origin(key)), end(number), WindowColumns.ON_TIME, 0);
        Words.setEventTime(bar, Times.minus(end(number), window.timeUnit()));
        return true;
    }

    private void revise(int entry, boolean exists) {
        StoredRows.load(sent, entry, 0, old);
        if (!exists) {
            sent.remove(entry);
            send(old, Rows.DELETE);
        } else if (!Words.equal(old, bar)) {
            StoredRows.replace(sent, entry, 0, bar);
            if (context.wantsUpdateBefore()) {
                send(old, Rows.UPDATE_BEFORE);
            }
            send(bar, Rows.UPDATE_AFTER);
        }
    }

    /** The bar is final, so the one before is not needed, and it is itself needed only for its fills. */
    private void retire(int entry, long watermark) {
        traded.copyKey(entry, key);
        int before = traded.order().before(entry);
        if (before != Table.NONE) {
            traded.remove(before);
        }
        long needed = expiry(lastFilledFrom(entry));
        if (needed > watermark) {
            traded.timers().set(entry, needed);
        } else {
            traded.remove(entry);
        }
    }

    private void schedule(long number) {
        if (due.find(key, number) == Table.NONE) {
            due.timers().set(due.insert(key, number, 0), end(number));
        }
    }

    /** Removes an entry of {@link #due}, selects its key and returns its window. */
    private long take(int entry) {
        long number = due.subKey(entry);
        due.copyKey(entry, key);
        due.remove(entry);
        return number;
    }

    private long lastFilledFrom(int source) {
        return numberAt(Times.plus(end(traded.subKey(source)), spec.limit()) - 1);
    }

    private long numberAt(long time) {
        return grid.slice(time, window.origin(key));
    }

    private long end(long number) {
        return grid.end(number, window.origin(key));
    }

    private long expiry(long number) {
        return window.windows().expiry(end(number));
    }

    private void send(Row row, int kind) {
        Words.setKindCode(row, kind);
        next.onRow(row);
    }
}
