package dev.tailrace.operators.internal.bag;

import dev.tailrace.core.internal.row.Rows;
import dev.tailrace.core.internal.state.StoredRows;
import dev.tailrace.core.internal.state.Table;
import dev.tailrace.core.internal.words.Hashes;
import dev.tailrace.core.internal.words.WordBuffer;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.Schema;
import java.util.Comparator;

/**
 * Ordered multisets of rows, one for each key of a table. Rows that the comparator finds equal are copies of the one that
 * came first. Adding, removing and searching take O(log n) look-ups, and a step to a neighbour takes one.
 *
 * <p>Each bag is a treap whose nodes are also linked in order. A node is an entry whose sub-key is its number, and its
 * priority is a hash of that number, so the shape depends only on the bag's own history. An empty bag has no entry.
 *
 * <p>Threading: confined to its stage's thread.
 */
public final class RowBag {
    /** The number of no node. */
    public static final long NONE = 0;

    /** The entry that closes the ring of neighbours. Its left child is the root. */
    private static final long HEAD = NONE;

    private static final int LEFT = 0;
    private static final int RIGHT = 1;
    private static final int PREVIOUS = 2;
    private static final int NEXT = 3;
    private static final int COPIES = 4;
    /** In the head, which has no copies to count. */
    private static final int LAST_NUMBER = COPIES;

    private static final int OWN_WORDS = 5;

    private final Table table;
    private final Comparator<Row> order;
    private final Row view;

    private WordBuffer key = Words.newBuffer();

    // Where the latest search ended: the link that leads to its row, and the nearest nodes that it passed.
    private long parent;
    private int side;
    private long below;
    private long above;

    /** The table needs no feature, unless the keys are compound. */
    public RowBag(Table table, Schema schema, Comparator<Row> order) {
        this.table = table;
        this.order = order;
        this.view = Rows.blank(schema);
    }

    /** Selects the bag that all other methods act on. The key is not copied. */
    public RowBag of(WordBuffer bagKey) {
        key = bagKey;
        return this;
    }

    public boolean isEmpty() {
        return table.find(key, HEAD) == Table.NONE;
    }

    /** Adds copies of a row, and returns their node. */
    public long add(Row row, long copies) {
        if (isEmpty()) {
            table.insert(key, HEAD, OWN_WORDS);
        }
        long node = search(row);
        if (node == NONE) {
            node = get(HEAD, LAST_NUMBER) + 1;
            set(HEAD, LAST_NUMBER, node);
            StoredRows.insert(table, key, node, OWN_WORDS, row);
            makeNeighbours(below, node);
            makeNeighbours(node, above);
            plant(node, row);
        }
        set(node, COPIES, copies(node) + copies);
        return node;
    }

    /** Removes one copy of a row, and returns whether there was one. */
    public boolean remove(Row row) {
        long node = find(row);
        if (node == NONE) {
            return false;
        }
        long left = copies(node) - 1;
        if (left > 0) {
            set(node, COPIES, left);
            return true;
        }
        uproot(node);
        makeNeighbours(previous(node), next(node));
        table.remove(table.find(key, node));
        if (get(HEAD, LEFT) == NONE) {
            table.remove(table.find(key, HEAD));
        }
        return true;
    }

    public void clear() {
        if (isEmpty()) {
            return;
        }
        long node = HEAD;
        do {
            int entry = table.find(key, node);
            node = table.get(entry, NEXT);
            table.remove(entry);
        } while (node != HEAD);
    }

    /** The node of an equal row, or {@link #NONE}. A node's number holds for as long as it has copies. */
    public long find(Row row) {
        return isEmpty() ? NONE : search(row);
    }

    /** The least node, or {@link #NONE}. */
    public long first() {
        return isEmpty() ? NONE : next(HEAD);
    }

    /** The greatest node, or {@link #NONE}. */
    public long last() {
        return isEmpty() ? NONE : previous(HEAD);
    }

    public long next(long node) {
        return get(node, NEXT);
    }

    public long previous(long node) {
        return get(node, PREVIOUS);
    }

    public long copies(long node) {
        return get(node, COPIES);
    }

    /** Copies a node's row, with its event time, into a row that owns its array. */
    public void load(long node, Row target) {
        StoredRows.load(table, table.find(key, node), OWN_WORDS, target);
    }

    private long search(Row row) {
        parent = HEAD;
        side = LEFT;
        below = HEAD;
        above = HEAD;
        long node = get(HEAD, LEFT);
        while (node != NONE) {
            int entry = table.find(key, node);
            int sign = compare(row, entry);
            if (sign == 0) {
                break;
            }
            parent = node;
            if (sign < 0) {
                side = LEFT;
                above = node;
            } else {
                side = RIGHT;
                below = node;
            }
            node = table.get(entry, side);
        }
        return node;
    }

    /** Hangs a new node as high as its priority allows, and splits what hung there between its two sides. */
    private void plant(long node, Row row) {
        long holder = HEAD;
        int link = LEFT;
        long rest = get(HEAD, LEFT);
        while (rest != NONE && outranks(rest, node)) {
            int entry = table.find(key, rest);
            holder = rest;
            link = compare(row, entry) < 0 ? LEFT : RIGHT;
            rest = table.get(entry, link);
        }
        set(holder, link, node);

        long lesser = node;
        long greater = node;
        while (rest != NONE) {
            int entry = table.find(key, rest);
            if (compare(row, entry) > 0) {
                set(lesser, lesser == node ? LEFT : RIGHT, rest);
                lesser = rest;
                rest = table.get(entry, RIGHT);
            } else {
                set(greater, greater == node ? RIGHT : LEFT, rest);
                greater = rest;
                rest = table.get(entry, LEFT);
            }
        }
        set(lesser, lesser == node ? LEFT : RIGHT, NONE);
        set(greater, greater == node ? RIGHT : LEFT, NONE);
    }

    /** Replaces the node that was just searched for with its two sides, zipped together by priority. */
    private void uproot(long node) {
        long holder = parent;
        int link = side;
        long lesser = get(node, LEFT);
        long greater = get(node, RIGHT);
        while (lesser != NONE && greater != NONE) {
            if (outranks(lesser, greater)) {
                set(holder, link, lesser);
                holder = lesser;
                link = RIGHT;
                lesser = get(lesser, RIGHT);
            } else {
                set(holder, link, greater);
                holder = greater;
                link = LEFT;
                greater = get(greater, LEFT);
            }
        }
        set(holder, link, lesser != NONE ? lesser : greater);
    }

    private static boolean outranks(long node, long other) {
        return Hashes.mix(node) > Hashes.mix(other);
    }

    private int compare(Row row, int entry) {
        long[] page = table.read(entry);
        int at = table.valueAt(entry) + OWN_WORDS;
        Words.setEventTime(view, page[at]);
        Words.point(view, page, at + 1, table.valueLength(entry) - OWN_WORDS - 1);
        return order.compare(row, view);
    }

    private void makeNeighbours(long earlier, long later) {
        set(earlier, NEXT, later);
        set(later, PREVIOUS, earlier);
    }

    private long get(long node, int word) {
        return table.get(table.find(key, node), word);
    }

    private void set(long node, int word, long value) {
        table.set(table.find(key, node), word, value);
    }
}
