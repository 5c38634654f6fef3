package dev.tailrace.core.internal.state;

import dev.tailrace.core.internal.words.WordBuffer;
import dev.tailrace.core.internal.words.Words;
import java.util.Set;

/** Ordered access to the sub-keys of each key in one table. It is an index only, and is never stored. */
public final class SubKeyOrder {
    /** An entry for each distinct key, which counts its sub-keys. Its handle stands for the key in the tree. */
    private final Table keys;

    private final Pages pages;
    private final OrderedIndex tree = new OrderedIndex();
    private final WordBuffer key = Words.newBuffer();

    SubKeyOrder(Pages pages, PagePool pool) {
        this.pages = pages;
        this.keys = new Table(pool, Set.of());
    }

    /** The key's entry with the greatest sub-key that is at most {@code subKey}, or {@link Table#NONE}. */
    public int floor(WordBuffer of, long subKey) {
        return tree.floor(keys.find(of, 0), subKey);
    }

    /** The key's entry with the least sub-key that is at least {@code subKey}, or {@link Table#NONE}. */
    public int ceiling(WordBuffer of, long subKey) {
        return tree.ceiling(keys.find(of, 0), subKey);
    }

    /** The next entry of the same key, or {@link Table#NONE}. */
    public int after(int handle) {
        long subKey = load(handle);
        return subKey == Long.MAX_VALUE ? Table.NONE : ceiling(key, subKey + 1);
    }

    /** The previous entry of the same key, or {@link Table#NONE}. */
    public int before(int handle) {
        long subKey = load(handle);
        return subKey == Long.MIN_VALUE ? Table.NONE : floor(key, subKey - 1);
    }

    void add(int handle) {
        long subKey = load(handle);
        int id = keys.find(key, 0);
        if (id == Table.NONE) {
            id = keys.insert(key, 0, 1);
        }
        keys.edit(id)[keys.valueAt(id)]++;
        tree.add(id, subKey, handle);
    }

    void remove(int handle) {
        long subKey = load(handle);
        int id = keys.find(key, 0);
        tree.remove(id, subKey);
        if (--keys.edit(id)[keys.valueAt(id)] == 0) {
            keys.remove(id);
        }
    }

    /** Points {@link #key} at the entry's key, and returns its sub-key. */
    private long load(int handle) {
        long[] page = pages.read(handle);
        int at = Pages.offset(handle);
        Words.point(key, page, at + Entry.KEY, Entry.keyLength(page, at));
        return page[at + Entry.SUB_KEY];
    }
}
