package dev.tailrace.operators.internal.asof;

import dev.tailrace.core.internal.plan.Operator;
import dev.tailrace.core.internal.plan.OperatorContext;
import dev.tailrace.core.internal.plan.Receiver;
import dev.tailrace.core.internal.row.Rows;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.Row;
import dev.tailrace.operators.internal.join.JoinKey;
import org.jspecify.annotations.Nullable;

/** Runs a {@link ValiditySpec}. */
final class Validity extends Operator {
    private final OperatorContext context;
    private final Receiver next;
    private final JoinKey key;
    private final Row old;
    private final Row oldKey;
    private final Row newKey;
    private final @Nullable PendingEnds pending;

    Validity(ValiditySpec spec, OperatorContext context) {
        this.context = context;
        this.next = context.output(0);
        this.key = spec.key();
        this.old = Rows.blank(spec.input().schema());
        this.oldKey = key.selector().newKey();
        this.newKey = key.selector().newKey();
        this.pending = spec.settlesAtChangeEnd() ? new PendingEnds(oldKey.schema()) : null;
    }

    @Override
    public void onRow(int input, Row row) {
        int kind = Words.kindCode(row);
        if (Rows.withdraws(row)) {
            Words.copy(row, old);
            if (kind == Rows.DELETE) {
                onDelete();
            }
            return;
        }
        if (pending != null && !key.isNull(row)) {
            key.selector().select(row, newKey);
            pending.cancel(newKey);
        }
        if (kind == Rows.UPDATE_AFTER && leavesItsKey(row)) {
            endOld(Math.max(Words.eventTime(old), Words.eventTime(row)));
        }
        Words.setKindCode(row, Rows.INSERT);
        next.onRow(row);
        Words.setKindCode(row, kind);
    }

    @Override
    public void onChangeEnd() {
        if (pending == null) {
            return;
        }
        for (int id = 1; id <= pending.size(); id++) {
            if (pending.load(id, old)) {
                endOld(Words.eventTime(old));
            }
        }
        pending.clear();
    }

    private void onDelete() {
        if (pending == null || key.isNull(old)) {
            endOld(Words.eventTime(old));
            return;
        }
        key.selector().select(old, oldKey);
        pending.add(oldKey, old);
        context.requestChangeEnd();
    }

    private boolean leavesItsKey(Row row) {
        key.selector().select(old, oldKey);
        key.selector().select(row, newKey);
        return key.isNull(row) || !Words.equal(oldKey, newKey);
    }

    private void endOld(long time) {
        Words.setEventTime(old, Math.max(time, context.watermark()));
        Words.setKindCode(old, Rows.DELETE);
        next.onRow(old);
    }
}
