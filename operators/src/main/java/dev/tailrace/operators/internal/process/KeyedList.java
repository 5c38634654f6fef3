package dev.tailrace.operators.internal.process;

import dev.tailrace.core.internal.plan.OperatorContext;
import dev.tailrace.core.internal.state.StoredRows;
import dev.tailrace.core.internal.state.Table;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.RowBuilder;

/** A queue of rows for each key: an entry for each row, numbered as they come, and a head while there are any. */
public final class KeyedList extends KeyedState {
    private static final long HEAD = -1;
    // The words of a head.
    private static final int FIRST = 0;
    private static final int SIZE = 1;

    private final StateSpec spec;
    private final Table table;
    private final RowBuilder made;
    private final LentRows lent;

    KeyedList(StateSpec spec, OperatorContext context, Row key) {
        super(spec, key);
        this.spec = spec;
        table = context.table(spec.toString());
        made = spec.schema().newRow();
        lent = new LentRows(spec.schema());
    }

    public RowBuilder newRow() {
        Words.restart(made);
        return made;
    }

    public void append(Row row) {
        check.accept(row);
        int head = table.find(key, HEAD);
        if (head == Table.NONE) {
            head = table.insert(key, HEAD, 2);
        }
        int size = size(head);
        table.set(head, SIZE, Math.addExact(size, 1));
        StoredRows.insert(table, key, table.get(head, FIRST) + size, 0, row);
    }

    public Row get(int index) {
        return lent.load(table, entry(table.find(key, HEAD), index), 0);
    }

    public Row removeFirst() {
        int head = table.find(key, HEAD);
        int first = entry(head, 0);
        Row row = lent.load(table, first, 0);
        table.remove(first);
        int left = size(head) - 1;
        if (left == 0) {
            table.remove(head);
        } else {
            table.set(head, FIRST, table.get(head, FIRST) + 1);
            table.set(head, SIZE, left);
        }
        return row;
    }

    public int size() {
        return size(table.find(key, HEAD));
    }

    @Override
    public boolean isEmpty() {
        return size() == 0;
    }

    @Override
    public void clear() {
        int head = table.find(key, HEAD);
        if (head != Table.NONE) {
            for (int i = size(head) - 1; i >= 0; i--) {
                table.remove(entry(head, i));
            }
            table.remove(head);
        }
    }

    @Override
    void release() {
        lent.release();
    }

    private int size(int head) {
        return head == Table.NONE ? 0 : (int) table.get(head, SIZE);
    }

    private int entry(int head, int index) {
        if (index < 0 || index >= size(head)) {
            throw new IndexOutOfBoundsException("The %s has %d rows for this key, so none at %d. Ask its size first."
                    .formatted(spec, size(head), index));
        }
        return table.find(key, table.get(head, FIRST) + index);
    }
}
