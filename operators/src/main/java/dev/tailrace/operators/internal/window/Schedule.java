package dev.tailrace.operators.internal.window;

import org.jspecify.annotations.Nullable;

/**
 * When a window gives its panes.
 *
 * @param early before its end, if at all
 * @param atEnd whether it gives one as it ends
 * @param late after its end
 */
public record Schedule(@Nullable Pace early, boolean atEnd, Pace late) {
    public static final Schedule AT_END = new Schedule(null, true, Pace.rows(1));

    /** Whether late panes were given a pace of their own. */
    boolean hasLateFirings() {
        return atEnd && !late.equals(AT_END.late);
    }

    boolean usesClock() {
        return (early != null && early.byClock()) || late.byClock();
    }

    @Override
    public String toString() {
        return atEnd
                ? "at the end, " + (early == null ? "" : "early " + early + ", ") + "late " + late
                : late.toString();
    }
}
