package dev.tailrace.operators.internal.ordered;

import dev.tailrace.core.internal.plan.OperatorContext;
import dev.tailrace.core.internal.row.Rows;
import dev.tailrace.core.internal.state.StoredRows;
import dev.tailrace.core.internal.state.Table;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.Row;

/** Lets each row replace its key's last. A forgotten row is deleted, or the key's next row would be a second insert. */
final class KeepLast extends RememberedKeys {
    private final OperatorContext context;
    private final boolean byEventTime;
    private final Row before;
    private final Row after;

    KeepLast(Pacing pacing, boolean byEventTime, OperatorContext context) {
        super(pacing, context);
        this.context = context;
        this.byEventTime = byEventTime;
        before = Rows.blank(pacing.input().schema());
        after = Rows.blank(pacing.input().schema());
    }

    @Override
    public void accept(Row row, long time) {
        int entry = table.find(key, 0);
        if (entry == Table.NONE) {
            extend(StoredRows.insert(table, key, 0, OWN_WORDS, row), time);
            next.onRow(row);
            return;
        }
        extend(entry, time);
        StoredRows.load(table, entry, OWN_WORDS, before);
        int order = Long.compare(Words.eventTime(row), Words.eventTime(before));
        if ((byEventTime && order < 0) || (order == 0 && Words.equal(row, before))) {
            context.countSkippedRow();
            return;
        }
        StoredRows.replace(table, entry, OWN_WORDS, row);
        if (context.wantsUpdateBefore()) {
            send(before, Rows.UPDATE_BEFORE);
        }
        Words.copy(row, after);
        send(after, Rows.UPDATE_AFTER);
    }

    @Override
    void forget(int entry) {
        table.copyKey(entry, key);
        boolean wanted =
                context.firing(table.timers().time(entry), table.timers().keyGroup(entry), key);
        StoredRows.load(table, entry, OWN_WORDS, before);
        table.remove(entry);
        if (wanted) {
            send(before, Rows.DELETE);
        }
    }

    private void send(Row row, int kind) {
        Words.setKindCode(row, kind);
        next.onRow(row);
    }
}
