package dev.tailrace.core.internal.stage;

import dev.tailrace.core.internal.plan.Receiver;
import dev.tailrace.core.internal.plan.Upcoming;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.Row;

/** Stands before another receiver and does something about its rows. Other events pass. */
abstract class Relay extends Receiver {
    final Receiver next;

    Relay(Receiver next) {
        this.next = next;
    }

    /** Runs {@code first} before each row. */
    static Receiver after(Runnable first, Receiver next) {
        return new Relay(next) {
            @Override
            public void onRow(Row row) {
                rows.add(1);
                first.run();
                this.next.onRow(row);
            }
        };
    }

    /** Hands on a copy of each row that stops working after the call, so that code which keeps a row fails at once. */
    static Receiver lending(Receiver next) {
        return new Relay(next) {
            @Override
            public void onRow(Row row) {
                rows.add(1);
                Row loan = Words.confine(row.copy());
                this.next.onRow(loan);
                Words.markStale(loan);
            }
        };
    }

    @Override
    public final void lookAhead(Upcoming upcoming) {
        next.lookAhead(upcoming);
    }

    @Override
    public final void onWatermark(long watermark) {
        next.onWatermark(watermark);
    }

    @Override
    public final void onIdle(boolean idle) {
        next.onIdle(idle);
    }
}
