package dev.tailrace.core.internal.state;

import dev.tailrace.core.internal.words.WordBuffer;
import dev.tailrace.core.internal.words.Words;

/** Rows as the values of entries: some words of the operator's own, then the event time, then the row. */
public final class StoredRows {
    private StoredRows() {}

    /** Inserts the entry or replaces its row, keeping its first {@code own} words. Returns its handle from now on. */
    public static int put(Table table, WordBuffer key, long subKey, int own, WordBuffer row) {
        int entry = table.find(key, subKey);
        return replace(table, entry == Table.NONE ? table.insert(key, subKey, words(own, row)) : entry, own, row);
    }

    /** As {@link #put}, for an entry that is known not to be there. */
    public static int insert(Table table, WordBuffer key, long subKey, int own, WordBuffer row) {
        int entry = table.insert(key, subKey, words(own, row));
        write(table.edit(entry), Table.valueAt(entry, key) + own, row);
        return entry;
    }

    /** As {@link #put}, for an entry that has been found. */
    public static int replace(Table table, int entry, int own, WordBuffer row) {
        int handle = table.resize(entry, words(own, row));
        write(table.edit(handle), table.valueAt(handle) + own, row);
        return handle;
    }

    /** Copies the entry's row, with its event time, into a buffer that owns its array. */
    public static void load(Table table, int entry, int own, WordBuffer row) {
        long[] page = table.read(entry);
        int at = table.valueAt(entry) + own;
        Words.resize(row, table.valueLength(entry) - own - 1);
        Words.setEventTime(row, page[at]);
        System.arraycopy(page, at + 1, Words.array(row), 0, Words.length(row));
    }

    private static void write(long[] page, int at, WordBuffer row) {
        page[at] = Words.eventTime(row);
        Words.copyTo(row, page, at + 1);
    }

    private static int words(int own, WordBuffer row) {
        return own + 1 + Words.length(row);
    }
}
