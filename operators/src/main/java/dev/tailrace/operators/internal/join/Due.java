package dev.tailrace.operators.internal.join;

import dev.tailrace.core.internal.state.Table;

/** Merges the timers of a join's two sides, by time, then key group, then the left first. */
final class Due {
    static final int NEITHER = -1;

    private Due() {}

    /** The input whose table has the first timer that is due, or {@link #NEITHER}. */
    static int side(Table left, Table right, long watermark) {
        int ofLeft = left.timers().firstDue(watermark);
        int ofRight = right.timers().firstDue(watermark);
        if (ofLeft == Table.NONE) {
            return ofRight == Table.NONE ? NEITHER : 1;
        }
        return ofRight != Table.NONE && right.timers().precedes(ofRight, left.timers(), ofLeft) ? 1 : 0;
    }
}
