package dev.tailrace.operators.internal.process;

import dev.tailrace.core.internal.row.Rows;
import dev.tailrace.core.internal.words.Cell;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;

/** One declared state of a running processor. Every method concerns the operator's current key. */
public abstract class KeyedState {
    final Row key;
    final RowCheck check;

    KeyedState(StateSpec spec, Row key) {
        this.key = key;
        this.check = new RowCheck(spec.schema(), "The " + spec + " holds rows");
    }

    public abstract void clear();

    public abstract boolean isEmpty();

    /** The handler has returned: stores what it edited. */
    void commit() {}

    /** The call is over: makes the rows that were lent stale. */
    abstract void release();

    /** What a row holds before it is first set: NULL where that is allowed, and otherwise zero. */
    static Row initialRow(Schema schema) {
        Row row = Rows.blank(schema);
        Rows.layout(schema).cells().stream().filter(Cell::nullable).forEach(cell -> cell.setNull(row));
        return row;
    }

    /** Fills a builder that is lent to the handler. */
    static void fill(RowBuilder lent, Row from) {
        Words.copy(from, lent);
        Words.setKindCode(lent, Rows.INSERT);
        Words.markComplete(lent);
    }
}
