package dev.tailrace.operators.internal.window;

import dev.tailrace.core.internal.plan.OperatorContext;
import dev.tailrace.core.internal.row.Rows;
import dev.tailrace.core.internal.state.Table;
import dev.tailrace.core.internal.state.Timers;
import dev.tailrace.core.internal.time.Times;
import dev.tailrace.core.row.Row;
import dev.tailrace.operators.internal.steps.Groups;
import org.jspecify.annotations.Nullable;

/**
 * Windows that each have an entry of their own and give panes as their schedule says.
 *
 * <pre>
 *  opened --- early panes ---| end: the on-time pane |--- late panes ---| expiry: a last pane, if rows are waiting
 * </pre>
 *
 * An entry's timer is its end and then its expiry. A pane that waits for the clock has a timer in a second table.
 */
abstract class PanedWindow extends WindowOperator {
    // An entry's own words.
    static final int START = 0;
    static final int END = 1;
    /** The rows since the last pane. */
    static final int WAITING = 2;
    /** The rows that are in the window and not withdrawn. */
    static final int ROWS = 3;

    static final int PANES = 4;
    static final int FLAGS = 5;
    private static final int OWN_WORDS = 6;

    /** Time has reached its end. */
    static final long ENDED = 1;
    /** It came into being after its end, so its first pane waits for nothing. */
    static final long OVERDUE = 2;
    /** It ended with rows waiting and gave no pane, so its next is the one on time. */
    static final long OWES_ON_TIME = 4;

    static final long HAS_DEADLINE = 8;
    /** For the subclass to use. */
    static final long MARKED = 16;

    final WindowSpec spec;
    final Windowing windows;
    final Groups groups;
    final Table table;
    final Timers timers;
    final PaneOutput output;
    private final Table deadlines;
    private final Row result;

    PanedWindow(WindowSpec spec, OperatorContext context, Table.Feature... features) {
        super(spec, context);
        this.spec = spec;
        this.windows = spec.windows();
        this.groups = new Groups(context, spec.key(), spec.aggregation(), OWN_WORDS, features);
        this.table = groups.table;
        this.timers = table.timers();
        this.output = new PaneOutput(spec, context, groups.key);
        this.deadlines = context.table("deadlines", Table.Feature.TIMERS);
        context.resultsAwait(deadlines, true);
        context.resultsAwait(table, windows.byClock());
        this.result = Rows.blank(spec.result().schema());
    }

    /** The selected window is about to give a pane, and must have all its rows. */
    void beforePane() {}

    /** The selected window has expired and given its last pane. */
    void expired(int window) {
        groups.remove(window);
    }

    /** Opens the selected window. */
    final int open(long start, long end) {
        int window = groups.open(spec.accumulator());
        table.set(window, START, start);
        setEnd(window, end);
        return window;
    }

    /** Gives a window that is new, or has new bounds, its end. It then counts its panes from the first. */
    final void setEnd(int window, long end) {
        boolean hadEnded = has(window, ENDED);
        boolean ended = end <= spec.now(context);
        table.set(window, END, end);
        table.set(window, PANES, 0);
        flag(window, ENDED, ended);
        flag(window, OVERDUE, ended && windows.schedule().atEnd());
        flag(window, OWES_ON_TIME, false);
        // A timer that is too early is moved when it comes due, which spares a growing session the work on each row.
        if (!timers.isSet(window) || (hadEnded && !ended)) {
            timers.set(window, ended ? windows.expiry(end) : end);
        }
    }

    /** Notes that rows have been added to the window, or with a negative number, withdrawn. */
    final void count(int window, long rows) {
        table.set(window, ROWS, table.get(window, ROWS) + rows);
        table.set(window, WAITING, table.get(window, WAITING) + Math.abs(rows));
    }

    /** Gives a pane of the selected window if its waiting rows call for one, or else sees that the clock will. */
    final void consider(int window, boolean wanted) {
        Pace pace = paceOf(window);
        if (has(window, OVERDUE) || (pace != null && !pace.byClock() && table.get(window, WAITING) >= pace.rows())) {
            givePane(window, wanted);
        } else if (pace != null && pace.byClock() && !has(window, HAS_DEADLINE)) {
            setDeadline(window, pace.deadline(context.processingTime()));
        }
    }

    final @Nullable Pace paceOf(int window) {
        return has(window, ENDED)
                ? windows.schedule().late()
                : windows.schedule().early();
    }

    final void setDeadline(int window, long time) {
        deadlines.timers().set(deadlines.insert(groups.key, table.subKey(window), 0), time);
        flag(window, HAS_DEADLINE, true);
    }

    /** Cancels the window's deadline, and returns when it was; the end of time if it had none. */
    final long takeDeadline(int window) {
        if (!has(window, HAS_DEADLINE)) {
            return Times.END;
        }
        int entry = deadlines.find(groups.key, table.subKey(window));
        long time = deadlines.timers().time(entry);
        deadlines.remove(entry);
        flag(window, HAS_DEADLINE, false);
        return time;
    }

    final boolean has(int window, long flag) {
        return (table.get(window, FLAGS) & flag) != 0;
    }

    final void flag(int window, long flag, boolean on) {
        long flags = table.get(window, FLAGS);
        table.set(window, FLAGS, on ? flags | flag : flags & ~flag);
    }

    @Override
    final void advance(long time) {
        for (int window; (window = timers.firstDue(time)) != Table.NONE; ) {
            onTimer(window);
        }
    }

    /** In windows of processing time a tick serves both kinds of timer, and they must come in one order. */
    @Override
    public final void onTick() {
        long now = context.processingTime();
        Timers clock = deadlines.timers();
        while (true) {
            int ending = windows.byClock() ? timers.firstDue(now) : Table.NONE;
            int deadline = clock.firstDue(Times.minus(now, 1));
            if (deadline != Table.NONE && (ending == Table.NONE || clock.precedes(deadline, timers, ending))) {
                deadlines.copyKey(deadline, groups.key);
                boolean wanted = context.firing(clock.time(deadline), clock.keyGroup(deadline), groups.key);
                givePane(groups.find(deadlines.subKey(deadline)), wanted);
            } else if (ending != Table.NONE) {
                onTimer(ending);
            } else {
                return;
            }
        }
    }

    void onTimer(int window) {
        long due = timers.time(window);
        long end = table.get(window, END);
        long expiry = windows.expiry(end);
        boolean ending = !has(window, ENDED);
        if (due < (ending ? end : expiry)) {
            timers.set(window, ending ? end : expiry);
            return;
        }
        groups.select(window);
        boolean wanted = context.firing(due, timers.keyGroup(window), groups.key);
        boolean owed = table.get(window, WAITING) > 0;
        if (ending) {
            owed |= windows.schedule().atEnd() || due == expiry;
            flag(window, ENDED, true);
            flag(window, OWES_ON_TIME, owed);
        }
        if (owed && (due == expiry || windows.schedule().atEnd())) {
            givePane(window, wanted);
        }
        if (due == expiry) {
            output.forget(groups.selected.subKey);
            expired(window);
        } else {
            timers.set(window, expiry);
        }
    }

    private void givePane(int window, boolean wanted) {
        beforePane();
        takeDeadline(window);
        long start = table.get(window, START);
        long end = table.get(window, END);
        long index = table.get(window, PANES);
        long timing = has(window, OWES_ON_TIME)
                ? WindowColumns.ON_TIME
                : has(window, ENDED) ? WindowColumns.LATE : WindowColumns.EARLY;
        boolean hasRows = wanted && table.get(window, ROWS) > 0;
        if (hasRows) {
            spec.write(groups, table.read(window), groups.stateAt(window), end, registers, result);
            spec.columns().write(result, start, end, timing, index);
            table.set(window, PANES, index + 1);
        }
        table.set(window, WAITING, 0);
        flag(window, OVERDUE | OWES_ON_TIME, false);
        if (windows.discards() && !windows.firesOnce()) {
            groups.empty(window);
        }
        output.replace(groups.selected.subKey, end, hasRows ? result : null);
    }
}
