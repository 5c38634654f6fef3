package dev.tailrace.operators.internal.steps;

import dev.tailrace.core.internal.plan.Receiver;
import dev.tailrace.core.internal.row.Rows;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.Schema;

/**
 * Passes on a changelog with the two halves of each update together. An old value waits for its new one, and a half
 * that is left alone becomes a delete or an insert.
 */
public final class UpdatePairs {
    private final Row before;
    private final Receiver next;
    private boolean holding;

    public UpdatePairs(Schema schema, Receiver next) {
        this.before = Rows.blank(schema);
        this.next = next;
    }

    /** Takes every row of the input, kept or not. */
    public void offer(Row row, boolean keep) {
        int kind = Words.kindCode(row);
        if (kind == Rows.UPDATE_BEFORE) {
            holding = keep;
            Words.copy(row, before);
        } else if (kind == Rows.UPDATE_AFTER) {
            if (holding) {
                Words.setKindCode(before, keep ? Rows.UPDATE_BEFORE : Rows.DELETE);
                next.onRow(before);
            }
            if (keep) {
                Words.setKindCode(row, holding ? Rows.UPDATE_AFTER : Rows.INSERT);
                next.onRow(row);
                Words.setKindCode(row, kind);
            }
            holding = false;
        } else if (keep) {
            next.onRow(row);
        }
    }
}
