package dev.tailrace.operators.internal.join;

import dev.tailrace.core.internal.state.StoredRows;
import dev.tailrace.core.internal.state.Table;
import dev.tailrace.core.row.Row;

/**
 * A list of rows for each key, in order of arrival. An entry's sub-key is its row's number, which is one more than that of the
 * row that was last, so adding a row changes no neighbour.
 *
 * <p>A key's first entry is also the head of its list. It stays, empty, for as long as any later row does.
 */
final class RowLists {
    private static final long HEAD = 1;
    private static final long NO_ROW = 0;

    // After the caller's words: the numbers of the neighbours. The head has the last row's for its previous, as in a
    // ring.
    private static final int PREVIOUS = 0;
    private static final int NEXT = 1;
    private static final int EMPTY = 2;
    private static final int WORDS = 3;

    private final Table table;
    private final int links;
    private final boolean timed;

    /** The last row of the list being walked. */
    private long last = NO_ROW;

    RowLists(Table table, int callersWords, boolean timed) {
        this.table = table;
        this.links = callersWords;
        this.timed = timed;
    }

    /** Starts a walk of the key's rows, during which only the row at hand may be removed. */
    int first(Row key) {
        int head = table.find(key, HEAD);
        if (head == Table.NONE) {
            return Table.NONE;
        }
        last = link(head, PREVIOUS);
        return link(head, EMPTY) == 0 ? head : after(key, head);
    }

    int after(Row key, int entry) {
        long next = link(entry, NEXT);
        return next > last ? Table.NONE : table.find(key, next);
    }

    void load(int entry, Row target) {
        StoredRows.load(table, entry, links + WORDS, target);
    }

    int add(Row key, Row row) {
        int head = table.find(key, HEAD);
        long previous = head == Table.NONE ? NO_ROW : link(head, PREVIOUS);
        int entry = StoredRows.insert(table, key, previous + 1, links + WORDS, row);
        setLink(entry, PREVIOUS, previous);
        setLink(entry, NEXT, previous + 2);
        setLink(head == Table.NONE ? entry : head, PREVIOUS, previous + 1);
        return entry;
    }

    void remove(Row key, int entry) {
        long number = table.subKey(entry);
        int head = number == HEAD ? entry : table.find(key, HEAD);
        if (number == HEAD) {
            setLink(head, EMPTY, 1);
            if (timed) {
                table.timers().cancel(head);
            }
        } else {
            long previous = link(entry, PREVIOUS);
            long next = link(entry, NEXT);
            boolean wasLast = number == link(head, PREVIOUS);
            setLink(table.find(key, previous), NEXT, wasLast ? previous + 1 : next);
            setLink(wasLast ? head : table.find(key, next), PREVIOUS, previous);
            table.remove(entry);
        }
        if (link(head, EMPTY) != 0 && link(head, PREVIOUS) == HEAD) {
            table.remove(head);
        }
    }

    private long link(int entry, int word) {
        return table.get(entry, links + word);
    }

    private void setLink(int entry, int word, long value) {
        table.set(entry, links + word, value);
    }
}
