package dev.tailrace.operators.internal.process;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.internal.plan.KeySelector;
import dev.tailrace.core.internal.plan.OperatorContext;
import dev.tailrace.core.internal.state.CompoundKey;
import dev.tailrace.core.internal.state.StoredRows;
import dev.tailrace.core.internal.state.Table;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;
import org.jspecify.annotations.Nullable;

/**
 * A map from row to row for each key, in the order of insertion. One table finds a value by its map key; another links the
 * map keys in a ring that starts at a head entry. Links are sub-keys, which unlike handles outlive a restore.
 */
public final class KeyedMap extends KeyedState {
    private static final long HEAD = 0;
    // The words of a place in the ring. After the links comes the map key or, in the head, the size.
    private static final int PREVIOUS = 0;
    private static final int NEXT = 1;
    private static final int LINK_WORDS = 2;
    private static final int SIZE = LINK_WORDS;
    /** Before each value stands the number of its map key. */
    private static final int OWN_WORDS = 1;

    private static final long NO_WALK = -1;

    private final StateSpec spec;
    private final Table values;
    private final Table order;
    private final RowCheck keyCheck;
    private final KeySelector canonical;
    private final Row mapKey;
    private final CompoundKey fullKey = new CompoundKey();
    private final RowBuilder madeKey;
    private final Row initial;
    private final LentRows lentKeys;
    private final LentRows lentValues;

    /** They take turns, so that the builder of the edit before is stale. */
    private final RowBuilder[] editors;

    private int editor;
    private int editing = Table.NONE;

    /** A handler tends to ask about one map key several times. The last one, if its answer still holds, and that answer. */
    private final Row askedKey;

    private boolean asked;
    private int answer;
    /** The number of the key that a walk has reached. */
    private long walked = NO_WALK;

    KeyedMap(StateSpec spec, OperatorContext context, Row key) {
        super(spec, key);
        this.spec = spec;
        Schema keys = requireNonNull(spec.mapKey());
        values = context.table(spec.toString(), Table.Feature.COMPOUND_KEYS);
        order = context.table("order of " + spec);
        keyCheck = new RowCheck(keys, "The " + spec + " has keys");
        canonical = KeySelector.of(keys, keys.names());
        mapKey = canonical.newKey();
        askedKey = canonical.newKey();
        madeKey = keys.newRow();
        initial = initialRow(spec.schema());
        lentKeys = new LentRows(keys);
        lentValues = new LentRows(spec.schema());
        editors = new RowBuilder[] {spec.schema().newRow(), spec.schema().newRow()};
    }

    public RowBuilder newKey() {
        Words.restart(madeKey);
        return madeKey;
    }

    public boolean contains(Row of) {
        return find(of) != Table.NONE;
    }

    public Row get(Row of) {
        int entry = find(of);
        if (entry == Table.NONE) {
            return initial;
        }
        return entry == editing ? editors[editor] : lentValues.load(values, entry, OWN_WORDS);
    }

    public RowBuilder edit(Row of) {
        int entry = find(of);
        if (entry == Table.NONE) {
            entry = add(initial);
        }
        if (entry != editing) {
            commit();
            editing = entry;
            editor ^= 1;
            StoredRows.load(values, entry, OWN_WORDS, editors[editor]);
            Words.markComplete(editors[editor]);
        }
        return editors[editor];
    }

    public void put(Row of, Row value) {
        check.accept(value);
        int entry = find(of);
        if (entry == Table.NONE) {
            add(value);
        } else if (entry == editing) {
            fill(editors[editor], value);
        } else {
            answer = StoredRows.replace(values, entry, OWN_WORDS, value);
        }
    }

    public boolean remove(Row of) {
        int entry = find(of);
        if (entry != Table.NONE) {
            removeEntry(entry);
        }
        return entry != Table.NONE;
    }

    public int size() {
        int head = order.find(key, HEAD);
        return head == Table.NONE ? 0 : (int) order.get(head, SIZE);
    }

    public @Nullable Row firstKey() {
        walked = HEAD;
        return nextKey();
    }

    public @Nullable Row nextKey() {
        if (walked == NO_WALK) {
            throw new IllegalStateException(
                    "No walk of the %s has begun in this call. Start with firstKey.".formatted(spec));
        }
        int place = order.find(key, walked);
        if (place == Table.NONE || order.get(place, NEXT) == HEAD) {
            return null;
        }
        walked = order.get(place, NEXT);
        return lentKeys.load(order, order.find(key, walked), LINK_WORDS);
    }

    @Override
    public boolean isEmpty() {
        return size() == 0;
    }

    @Override
    public void clear() {
        asked = false;
        for (int left = size(); left > 0; left--) {
            long first = order.get(order.find(key, HEAD), NEXT);
            StoredRows.load(order, order.find(key, first), LINK_WORDS, mapKey);
            removeEntry(findMapKey());
        }
    }

    @Override
    void commit() {
        if (editing != Table.NONE) {
            Words.checkComplete(editors[editor]);
            int stored = StoredRows.replace(values, editing, OWN_WORDS, editors[editor]);
            asked &= stored == editing;
            endEdit();
        }
    }

    @Override
    void release() {
        endEdit();
        lentKeys.release();
        lentValues.release();
        asked = false;
        walked = NO_WALK;
    }

    private int find(Row of) {
        keyCheck.accept(of);
        canonical.select(of, mapKey);
        if (!asked || !Words.equal(mapKey, askedKey)) {
            Words.copy(mapKey, askedKey);
            answer = findMapKey();
            asked = true;
        }
        return answer;
    }

    private int findMapKey() {
        return values.find(fullKey.of(key).add(mapKey).words(), 0);
    }

    /** Adds the map key that was last looked for. */
    private int add(Row value) {
        int head = order.find(key, HEAD);
        if (head == Table.NONE) {
            head = order.insert(key, HEAD, SIZE + 1);
        }
        long last = order.get(head, PREVIOUS);
        long number = last + 1;
        order.set(place(last, head), NEXT, number);
        order.set(head, PREVIOUS, number);
        order.set(head, SIZE, Math.addExact((int) order.get(head, SIZE), 1));
        int place = StoredRows.insert(order, key, number, LINK_WORDS, mapKey);
        order.set(place, PREVIOUS, last);
        order.set(place, NEXT, HEAD);
        int entry = StoredRows.insert(values, fullKey.words(), 0, OWN_WORDS, value);
        values.set(entry, 0, number);
        answer = entry;
        return entry;
    }

    private void removeEntry(int entry) {
        if (entry == editing) {
            endEdit();
        }
        long number = values.get(entry, 0);
        values.remove(entry);
        asked = false;
        int place = order.find(key, number);
        long previous = order.get(place, PREVIOUS);
        long next = order.get(place, NEXT);
        order.remove(place);
        if (walked == number) {
            walked = previous;
        }
        int head = order.find(key, HEAD);
        long left = order.get(head, SIZE) - 1;
        if (left > 0) {
            order.set(head, SIZE, left);
            order.set(place(previous, head), NEXT, next);
            order.set(place(next, head), PREVIOUS, previous);
        } else {
            order.remove(head);
        }
    }

    private int place(long number, int head) {
        return number == HEAD ? head : order.find(key, number);
    }

    private void endEdit() {
        editing = Table.NONE;
        Words.markStale(editors[editor]);
    }
}
