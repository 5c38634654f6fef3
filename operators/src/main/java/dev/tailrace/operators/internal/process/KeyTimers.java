package dev.tailrace.operators.internal.process;

import dev.tailrace.core.internal.plan.OperatorContext;
import dev.tailrace.core.internal.state.Table;

/** The user's timers on one clock. Each is an entry whose sub-key is its time, so a time that is set twice is one timer. */
final class KeyTimers extends Agenda {
    private final boolean inEventTime;
    private final Call call;
    private final Runnable handler;

    KeyTimers(boolean inEventTime, OperatorContext context, Call call, Runnable handler) {
        super(
                context,
                context.table(
                        inEventTime ? "event timers" : "processing timers", Table.Feature.TIMERS, Table.Feature.ORDER),
                call.key);
        context.resultsAwait(table, !inEventTime);
        this.inEventTime = inEventTime;
        this.call = call;
        this.handler = handler;
    }

    /** The entry's one word is the event time of the call that set it. */
    void set(long time, long eventTime) {
        if (table.find(key, time) == Table.NONE) {
            int entry = table.insert(key, time, 1);
            table.set(entry, 0, eventTime);
            timers.set(entry, time);
        }
    }

    void cancel(long time) {
        int entry = table.find(key, time);
        if (entry != Table.NONE) {
            table.remove(entry);
        }
    }

    boolean isEmpty() {
        return first() == Table.NONE;
    }

    void clear() {
        for (int entry; (entry = first()) != Table.NONE; ) {
            table.remove(entry);
        }
    }

    @Override
    void fire(int entry, long time, int keyGroup) {
        long eventTime = inEventTime ? time : call.notLate(table.get(entry, 0));
        table.remove(entry);
        if (context.firing(time, keyGroup, key)) {
            call.beginTimer(this, time, eventTime);
            try {
                handler.run();
                call.commit();
            } finally {
                call.end();
            }
        }
    }

    private int first() {
        return table.order().ceiling(key, Long.MIN_VALUE);
    }
}
