package dev.tailrace.operators.internal.ordered;

import dev.tailrace.core.internal.plan.OperatorContext;
import dev.tailrace.core.internal.plan.Receiver;
import dev.tailrace.core.internal.state.Table;
import dev.tailrace.core.internal.state.Timers;
import dev.tailrace.core.internal.time.Times;
import dev.tailrace.core.row.Row;

/**
 * A step with an entry for each key that it remembers. A row only moves the entry's deadline, and the timer catches up when it
 * fires, so a busy key does not pay for a place in the queue with each row.
 */
abstract class RememberedKeys implements Step {
    /** An entry's own word: the last time at which the key is remembered. */
    static final int DEADLINE = 0;

    static final int OWN_WORDS = 1;

    final Table table;
    final Row key;
    final Receiver next;

    private final Pacing pacing;

    RememberedKeys(Pacing pacing, OperatorContext context) {
        this.pacing = pacing;
        table = context.table("keys", Table.Feature.TIMERS);
        key = pacing.key().newKey();
        next = context.output(0);
    }

    @Override
    public final Row key() {
        return key;
    }

    @Override
    public final void reached(long time) {
        Timers timers = table.timers();
        for (int entry; (entry = Ordering.firstPassed(timers, time)) != Table.NONE; ) {
            long deadline = table.get(entry, DEADLINE);
            if (time == Times.END) {
                // The end of the input frees state, and leaves the result as it stands.
                table.remove(entry);
            } else if (deadline > timers.time(entry)) {
                timers.set(entry, deadline);
            } else {
                forget(entry);
            }
        }
    }

    /** Removes an entry whose timer is at its deadline. */
    abstract void forget(int entry);

    /** Notes that the key has had a row at this time. */
    final void extend(int entry, long time) {
        long deadline = pacing.forgets() ? Times.plus(time, pacing.timeToLive()) : Times.END;
        boolean running = table.timers().isSet(entry);
        table.set(entry, DEADLINE, running ? Math.max(deadline, table.get(entry, DEADLINE)) : deadline);
        if (!running && pacing.forgets()) {
            table.timers().set(entry, deadline);
        }
    }
}
