package dev.tailrace.operators.internal.join;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.internal.plan.KeySelector;
import dev.tailrace.core.internal.plan.Operator;
import dev.tailrace.core.internal.plan.OperatorContext;
import dev.tailrace.core.internal.plan.Receiver;
import dev.tailrace.core.internal.row.Rows;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.internal.steps.RowTally;
import org.jspecify.annotations.Nullable;

/** Runs a {@link NetChangesSpec}: first the deletes, then the inserts, and as an update where one of each has the same key. */
final class NetChanges extends Operator {
    private final OperatorContext context;
    private final Receiver next;
    private final @Nullable KeySelector selector;
    private final Tidy tidy;

    /** For each row, its inserts less its deletes. */
    private final RowTally counts;

    /** For each key, a row that the change inserts. */
    private final RowTally inserts;

    private final Row row;
    private final Row key;

    NetChanges(NetChangesSpec spec, OperatorContext context) {
        Schema schema = spec.result().schema();
        this.context = context;
        this.next = context.output(0);
        this.selector = spec.key();
        this.tidy = new Tidy(schema, spec.copies(), context);
        this.counts = new RowTally(schema);
        this.row = Rows.blank(schema);
        this.key = Rows.blank(selector == null ? schema : selector.schema());
        this.inserts = new RowTally(key.schema());
    }

    @Override
    public void onRow(int input, Row changed) {
        Row copy = tidy.of(changed);
        Words.setEventTime(copy, Words.eventTime(changed));
        int id = counts.intern(copy);
        counts.set(id, counts.value(id) + (Rows.withdraws(changed) ? -1 : 1));
        context.requestChangeEnd();
    }

    @Override
    public void onChangeEnd() {
        if (selector != null && counts.size() > 1) {
            for (int id = 1; id <= counts.size(); id++) {
                if (counts.value(id) > 0) {
                    inserts.set(keyOf(id), id);
                }
            }
        }
        for (int id = 1; id <= counts.size(); id++) {
            for (int n = counts.value(id); n < 0; n++) {
                withdraw(id);
            }
        }
        for (int id = 1; id <= counts.size(); id++) {
            for (int n = counts.value(id); n > 0; n--) {
                send(id, Rows.INSERT);
            }
        }
        counts.clear();
        inserts.clear();
    }

    private void withdraw(int id) {
        int successor = inserts.size() == 0 ? 0 : inserts.value(keyOf(id));
        if (successor == 0 || counts.value(successor) == 0) {
            send(id, Rows.DELETE);
            return;
        }
        counts.set(successor, counts.value(successor) - 1);
        if (context.wantsUpdateBefore()) {
            send(id, Rows.UPDATE_BEFORE);
        }
        send(successor, Rows.UPDATE_AFTER);
    }

    private int keyOf(int id) {
        counts.load(id, row);
        requireNonNull(selector).select(row, key);
        return inserts.intern(key);
    }

    private void send(int id, int kind) {
        counts.load(id, row);
        Words.setKindCode(row, kind);
        next.onRow(row);
    }
}
