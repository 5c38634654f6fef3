package dev.tailrace.operators.internal.process;

import dev.tailrace.core.internal.plan.OperatorContext;
import dev.tailrace.core.internal.state.Table;
import dev.tailrace.core.internal.time.Times;

/**
 * Forgets each key a fixed time after its latest row. A row only moves the deadline, which is the entry's one word; the
 * timer catches up when it fires, so a busy key does not pay for a place in the queue with each row.
 */
final class Expiry extends Agenda {
    private final long timeToLive;
    private final boolean inEventTime;
    private final Call call;

    Expiry(long timeToLive, boolean inEventTime, OperatorContext context, Call call) {
        super(context, context.table("expiry", Table.Feature.TIMERS), call.key);
        this.timeToLive = timeToLive;
        this.inEventTime = inEventTime;
        this.call = call;
    }

    /** Keeps the current key for its time to live from now. */
    void extend(long eventTime) {
        long now = inEventTime ? eventTime : context.processingTime();
        // A backtest has no clock before its first timed row. The key's time then starts when the clock does.
        long deadline = now == Times.START && !inEventTime ? Times.START : Times.plus(now, timeToLive);
        int entry = table.find(key, 0);
        if (entry == Table.NONE) {
            moveTo(table.insert(key, 0, 1), deadline);
        } else if (deadline > table.get(entry, 0)) {
            table.set(entry, 0, deadline);
        }
    }

    void clear() {
        int entry = table.find(key, 0);
        if (entry != Table.NONE) {
            table.remove(entry);
        }
    }

    @Override
    void fire(int entry, long time, int keyGroup) {
        long deadline = table.get(entry, 0);
        if (deadline > time) {
            timers.set(entry, deadline);
        } else if (deadline == Times.START) {
            moveTo(entry, Times.plus(context.processingTime(), timeToLive));
        } else if (inEventTime && time != Times.END && call.awaitsOnlyTheClock()) {
            // Event time has leapt to its end, which must not cost the key its processing timers.
            moveTo(entry, Times.END);
        } else {
            // It emits nothing, but a million keys that expire together must not hold up a cancellation.
            context.firing(time, keyGroup, key);
            call.clearKey();
        }
    }

    private void moveTo(int entry, long deadline) {
        table.set(entry, 0, deadline);
        timers.set(entry, deadline);
    }
}
