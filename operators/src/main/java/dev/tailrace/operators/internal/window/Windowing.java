package dev.tailrace.operators.internal.window;

import dev.tailrace.core.internal.time.Times;
import java.util.StringJoiner;

/**
 * All that a user says about windows: where they lie, when they give results, and how those relate.
 *
 * @param offset shifts a grid; less than its period
 * @param staggered whether each key shifts it further
 * @param byClock whether rows are placed by processing time
 * @param lateness how long after its end a window still takes rows; {@link Times#END} for ever
 * @param discards whether a pane covers only the rows since the one before
 * @param retracts whether a pane replaces the one before
 */
public record Windowing(
        Division division,
        long offset,
        boolean staggered,
        boolean byClock,
        long lateness,
        Schedule schedule,
        boolean discards,
        boolean retracts,
        boolean paneColumns) {
    Windowing withLateness(long nanos) {
        return new Windowing(division, offset, staggered, byClock, nanos, schedule, discards, retracts, paneColumns);
    }

    boolean isGlobal() {
        return division instanceof GlobalGrid;
    }

    /** Whether the watermark closes windows while the job runs. */
    boolean followsWatermark() {
        return !byClock && !isGlobal() && !(division instanceof Counted);
    }

    /** Whether each window gives one final result. */
    boolean firesOnce() {
        return schedule.early() == null && lateness == 0;
    }

    long expiry(long end) {
        return lateness == Times.END ? Times.END : Times.plus(end, lateness);
    }

    /** The latest end that a window can have and be expired at this time. */
    long expiredUpTo(long now) {
        return now == Times.END ? now : lateness == Times.END ? Times.START : Times.minus(now, lateness);
    }

    @Override
    public String toString() {
        StringJoiner text = new StringJoiner(", ").add(division + (byClock ? " of processing time" : ""));
        if (offset != 0) {
            text.add("offset by " + Steps.format(offset));
        }
        if (staggered) {
            text.add("staggered by key");
        }
        if (lateness != 0) {
            text.add(lateness == Times.END ? "never expiring" : "taking rows " + Steps.format(lateness) + " late");
        }
        if (!firesOnce()) {
            text.add("firing " + schedule).add(discards ? "discarding" : retracts ? "retracting" : "accumulating");
        }
        return paneColumns ? text + ", with pane columns" : text.toString();
    }
}
