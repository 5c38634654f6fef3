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
 * A map from row to row for each key, in the order of insertion. One table finds a value by its map key; another lists
 * the map keys by the number that each got when it was added, under a head entry.
 */
public final class KeyedMap extends KeyedState {
    private static final long HEAD = 0;
    // The words of a head.
    private static final int LAST_NUMBER = 0;
    private static final int SIZE = 1;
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
    /** The number of the key that a walk has reached. */
    private long walked = NO_WALK;

    KeyedMap(StateSpec spec, OperatorContext context, Row key) {
        super(spec, key);
        this.spec = spec;
        Schema keys = requireNonNull(spec.mapKey());
        values = context.table(spec.toString(), Table.Feature.COMPOUND_KEYS);
        order = context.table("order of " + spec, Table.Feature.ORDER);
        keyCheck = new RowCheck(keys, "The " + spec + " has keys");
        canonical = KeySelector.of(keys, keys.names());
        mapKey = canonical.newKey();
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
            StoredRows.replace(values, entry, OWN_WORDS, value);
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
        int place = order.order().ceiling(key, walked + 1);
        if (place == Table.NONE) {
            return null;
        }
        walked = order.subKey(place);
        return lentKeys.load(order, place, 0);
    }

    @Override
    public boolean isEmpty() {
        return size() == 0;
    }

    @Override
    public void clear() {
        for (int left = size(); left > 0; left--) {
            StoredRows.load(order, order.order().ceiling(key, HEAD + 1), 0, mapKey);
            removeEntry(findMapKey());
        }
    }

    @Override
    void commit() {
        if (editing != Table.NONE) {
            Words.checkComplete(editors[editor]);
            StoredRows.replace(values, editing, OWN_WORDS, editors[editor]);
            endEdit();
        }
    }

    @Override
    void release() {
        endEdit();
        lentKeys.release();
        lentValues.release();
        walked = NO_WALK;
    }

    private int find(Row of) {
        keyCheck.accept(of);
        canonical.select(of, mapKey);
        return findMapKey();
    }

    private int findMapKey() {
        return values.find(fullKey.of(key).add(mapKey).words(), 0);
    }

    /** Adds the map key that was last looked for. */
    private int add(Row value) {
        int head = order.find(key, HEAD);
        if (head == Table.NONE) {
            head = order.insert(key, HEAD, 2);
        }
        long number = order.get(head, LAST_NUMBER) + 1;
        order.set(head, LAST_NUMBER, number);
        order.set(head, SIZE, Math.addExact((int) order.get(head, SIZE), 1));
        StoredRows.insert(order, key, number, 0, mapKey);
        int entry = StoredRows.insert(values, fullKey.words(), 0, OWN_WORDS, value);
        values.set(entry, 0, number);
        return entry;
    }

    private void removeEntry(int entry) {
        if (entry == editing) {
            endEdit();
        }
        order.remove(order.find(key, values.get(entry, 0)));
        values.remove(entry);
        int head = order.find(key, HEAD);
        long left = order.get(head, SIZE) - 1;
        if (left > 0) {
            order.set(head, SIZE, left);
        } else {
            order.remove(head);
            // The numbers start again, and so must a walk that is under way.
            walked = Math.min(walked, HEAD);
        }
    }

    private void endEdit() {
        editing = Table.NONE;
        Words.markStale(editors[editor]);
    }
}
