package dev.tailrace.operators.internal.process;

import dev.tailrace.core.internal.plan.OperatorContext;
import dev.tailrace.core.internal.state.Table;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.RowBuilder;

/** One row for each key. A call looks it up and copies it at most once, and writes it back only if it was edited. */
public final class KeyedValue extends KeyedState {
    private final Table table;
    private final Row initial;
    private final RowBuilder row;
    private boolean loaded;
    private boolean edited;
    /** Meaningful only while the row is loaded. */
    private int entry;

    KeyedValue(StateSpec spec, OperatorContext context, Row key) {
        super(spec, key);
        table = context.table(spec.toString());
        initial = initialRow(spec.schema());
        row = spec.schema().newRow();
    }

    public Row get() {
        if (!loaded) {
            load();
        }
        return row;
    }

    public RowBuilder edit() {
        if (!loaded) {
            load();
        }
        edited = true;
        return row;
    }

    public void put(Row value) {
        check.accept(value);
        entry = entry();
        fill(row, value);
        loaded = true;
        edited = true;
    }

    @Override
    public boolean isEmpty() {
        return !edited && entry() == Table.NONE;
    }

    /** It leaves the lent row as it is, so that a handler can still emit what it read before. */
    @Override
    public void clear() {
        int stored = entry();
        if (stored != Table.NONE) {
            table.remove(stored);
        }
        loaded = false;
        edited = false;
    }

    @Override
    void commit() {
        if (edited) {
            Words.checkComplete(row);
            int length = Words.length(row);
            entry = entry == Table.NONE ? table.insert(key, 0, length) : table.resize(entry, length);
            Words.copyTo(row, table.edit(entry), Table.valueAt(entry, key));
        }
    }

    @Override
    void release() {
        loaded = false;
        edited = false;
        Words.markStale(row);
    }

    private void load() {
        entry = entry();
        if (entry == Table.NONE) {
            Words.copy(initial, row);
        } else {
            int length = table.valueLength(entry);
            Words.resize(row, length);
            System.arraycopy(table.read(entry), Table.valueAt(entry, key), Words.array(row), 0, length);
        }
        Words.markComplete(row);
        loaded = true;
    }

    private int entry() {
        if (loaded) {
            return entry;
        }
        return Words.length(key) == 1 ? table.findWord(Words.get(key, 0), 0) : table.find(key, 0);
    }
}
