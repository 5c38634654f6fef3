package dev.tailrace.operators.internal.window;

import dev.tailrace.core.internal.plan.OperatorContext;
import dev.tailrace.core.internal.state.SubKeyOrder;
import dev.tailrace.core.internal.state.Table;
import dev.tailrace.core.internal.time.Times;
import dev.tailrace.core.row.Row;
import java.util.Objects;

/**
 * Sessions. Those of one key never overlap, and each has its start as its sub-key, so the ones that a row joins are
 * neighbours. One that has expired stays for one more gap, to keep out the rows that would overlap it.
 */
final class SessionWindow extends PanedWindow {
    private static final long EXPIRED = MARKED;

    private final Sessions sessions;
    private final SubKeyOrder order;

    SessionWindow(WindowSpec spec, OperatorContext context) {
        super(spec, context, Table.Feature.TIMERS, Table.Feature.ORDER);
        this.sessions = (Sessions) windows.division();
        this.order = table.order();
    }

    @Override
    public void onRow(int input, Row row) {
        spec.key().select(row, groups.key);
        registers.reset();
        long time = Math.min(spec.timeOf(row, context), Times.END - 1);
        long end = Times.plus(time, sessions.gapOf(row, registers, spec.timeUnit()));
        int last = order.floor(groups.key, end - 1);
        int first = Table.NONE;
        boolean late = false;
        for (int each = last; each != Table.NONE && table.get(each, END) > time; ) {
            first = each;
            late |= has(each, EXPIRED);
            each = table.get(each, START) > time ? order.before(each) : Table.NONE;
        }
        // A row whose own time is up may not move a start: what lay before that may have been forgotten.
        boolean inside = first != Table.NONE && table.get(first, START) <= time;
        if (late || (!inside && windows.expiry(end) <= spec.now(context))) {
            context.countLateRows(1);
            lateRows.onRow(row);
            return;
        }
        long mergedEnd = first == Table.NONE ? end : Math.max(end, table.get(last, END));
        int session = reach(inside ? first : Table.NONE, time, mergedEnd);
        if (first != Table.NONE && last != session) {
            absorbLater(session);
        }
        registers.reset();
        spec.accumulator().add(table.edit(session), groups.stateAt(session), row, registers, groups.selected);
        count(session, 1);
        consider(session, true);
    }

    @Override
    public long onWatermark(long watermark) {
        return Math.min(super.onWatermark(watermark), output.hold());
    }

    @Override
    void onTimer(int session) {
        if (has(session, EXPIRED)) {
            table.remove(session);
        } else {
            super.onTimer(session);
        }
    }

    @Override
    void expired(int session) {
        if (windows.byClock()) {
            super.expired(session);
            return;
        }
        spec.accumulator().clear(table.edit(session), groups.stateAt(session), groups.selected);
        flag(session, EXPIRED, true);
        timers.set(session, Times.plus(timers.time(session), sessions.longestGap()));
    }

    /** Selects {@code known}, or a new session from {@code time}, and gives it this end. */
    private int reach(int known, long time, long end) {
        groups.selected.subKey = known == Table.NONE ? time : table.get(known, START);
        int session = known == Table.NONE ? open(time, end) : known;
        if (table.get(session, END) != end) {
            Pace before = paceOf(session);
            if (table.get(session, PANES) > 0) {
                output.outgrown(groups.selected.subKey);
            }
            setEnd(session, end);
            if (!Objects.equals(before, paceOf(session))) {
                takeDeadline(session);
            }
        }
        return session;
    }

    private void absorbLater(int session) {
        for (int later;
                (later = order.after(session)) != Table.NONE && table.get(later, START) < table.get(session, END); ) {
            absorb(session, later);
        }
    }

    private void absorb(int session, int later) {
        groups.other.subKey = table.get(later, START);
        output.outgrown(groups.other.subKey);
        registers.reset();
        spec.accumulator()
                .merge(
                        table.edit(session),
                        groups.stateAt(session),
                        table.read(later),
                        groups.stateAt(later),
                        registers,
                        groups.selected,
                        groups.other);
        table.set(session, ROWS, table.get(session, ROWS) + table.get(later, ROWS));
        table.set(session, WAITING, table.get(session, WAITING) + table.get(later, WAITING));
        long deadline = takeDeadline(later);
        if (deadline != Times.END && Objects.equals(paceOf(later), paceOf(session))) {
            setDeadline(session, Math.min(deadline, takeDeadline(session)));
        }
        spec.accumulator().clear(table.edit(later), groups.stateAt(later), groups.other);
        table.remove(later);
    }
}
