package dev.tailrace.operators.internal.process;

import dev.tailrace.core.internal.plan.Receiver;
import dev.tailrace.core.internal.row.Rows;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;

/** One output of a running processor. */
final class Outlet {
    private final Receiver next;
    private final RowBuilder made;
    private final Row copy;
    private final RowCheck check;

    Outlet(Schema schema, Receiver next) {
        this.next = next;
        made = schema.newRow();
        copy = Rows.blank(schema);
        check = new RowCheck(schema, "This output takes rows");
    }

    RowBuilder newRow() {
        Words.restart(made);
        return made;
    }

    @SuppressWarnings("ReferenceEquality") // Only its own builder may be changed.
    void emit(Row row, long eventTime) {
        check.accept(row);
        if (row == made) {
            Words.setEventTime(made, eventTime);
            next.onRow(made);
            Words.restart(made);
        } else {
            Words.copy(row, copy);
            Words.setEventTime(copy, eventTime);
            Words.setKindCode(copy, Rows.INSERT);
            next.onRow(copy);
        }
    }
}
