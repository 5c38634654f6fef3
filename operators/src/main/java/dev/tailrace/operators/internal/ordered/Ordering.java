package dev.tailrace.operators.internal.ordered;

import dev.tailrace.core.internal.plan.KeySelector;
import dev.tailrace.core.internal.plan.Operator;
import dev.tailrace.core.internal.plan.OperatorContext;
import dev.tailrace.core.internal.state.Table;
import dev.tailrace.core.internal.state.Timers;
import dev.tailrace.core.internal.time.Times;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.Row;
import org.jspecify.annotations.Nullable;

/**
 * Hands rows to a {@link Step}, as they arrive or as the watermark passes them. A row that still waits is no earlier than the
 * watermark, so that needs no holding back.
 */
public final class Ordering extends Operator {
    static final int LATE_ROWS = 1;

    private final OperatorContext context;
    private final KeySelector selector;
    private final boolean timed;
    private final Step step;
    private final Row key;
    private final @Nullable Moments waiting;
    private final RowList peers;

    public Ordering(Pacing pacing, OperatorContext context, Step step) {
        this.context = context;
        this.step = step;
        selector = pacing.key();
        timed = pacing.input().timed();
        key = step.key();
        waiting = pacing.waits() ? new Moments(context, key) : null;
        peers = new RowList(pacing.input().schema());
    }

    @Override
    public void onRow(int input, Row row) {
        selector.select(row, key);
        long time = Words.eventTime(row);
        if (waiting == null) {
            step.accept(row, timed ? Math.max(time, context.watermark()) : context.processingTime());
        } else if (time < context.watermark()) {
            context.countLateRows(1);
            context.output(LATE_ROWS).onRow(row);
        } else {
            waiting.add(row);
        }
    }

    @Override
    public long onWatermark(long watermark) {
        if (waiting != null) {
            release(waiting, watermark);
        }
        if (timed) {
            step.reached(watermark);
        }
        return watermark;
    }

    @Override
    public void onTick() {
        if (!timed) {
            step.reached(context.processingTime());
        }
    }

    @Override
    public void onFinish() {
        if (!timed) {
            step.reached(Times.END);
        }
    }

    /** The entry whose timer is first, if time has gone past it. */
    public static int firstPassed(Timers timers, long now) {
        return now == Times.START ? Table.NONE : timers.firstDue(now == Times.END ? now : now - 1);
    }

    private void release(Moments moments, long watermark) {
        for (int moment; (moment = firstPassed(moments.timers, watermark)) != Table.NONE; ) {
            long time = moments.timers.time(moment);
            int keyGroup = moments.timers.keyGroup(moment);
            moments.take(moment, peers);
            if (context.firing(time, keyGroup, key)) {
                step.acceptPeers(peers, time);
            }
        }
    }
}
