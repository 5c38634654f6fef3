package dev.tailrace.operators.internal.process;

import dev.tailrace.core.internal.plan.OperatorContext;
import dev.tailrace.core.internal.state.Table;
import dev.tailrace.core.internal.state.Timers;
import dev.tailrace.core.row.Row;

/** A table of things that come due at a time. */
abstract class Agenda {
    final OperatorContext context;
    final Table table;
    final Timers timers;
    /** The operator's current key. */
    final Row key;

    Agenda(OperatorContext context, Table table, Row key) {
        this.context = context;
        this.table = table;
        this.timers = table.timers();
        this.key = key;
    }

    /** Acts on an entry of the current key that is due, and removes it or moves its timer on. */
    abstract void fire(int entry, long time, int keyGroup);
}
