package dev.tailrace.operators.internal.ordered;

import dev.tailrace.core.internal.plan.OperatorContext;
import dev.tailrace.core.internal.state.Table;
import dev.tailrace.core.row.Row;

/** Passes on the rows whose key it does not remember. */
final class KeepFirst extends RememberedKeys {
    private final OperatorContext context;

    KeepFirst(Pacing pacing, OperatorContext context) {
        super(pacing, context);
        this.context = context;
    }

    @Override
    public void accept(Row row, long time) {
        int entry = table.find(key, 0);
        boolean first = entry == Table.NONE || time > table.get(entry, DEADLINE);
        extend(entry == Table.NONE ? table.insert(key, 0, OWN_WORDS) : entry, time);
        if (first) {
            next.onRow(row);
        } else {
            context.countSkippedRow();
        }
    }

    @Override
    void forget(int entry) {
        table.remove(entry);
    }
}
