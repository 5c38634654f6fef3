package dev.tailrace.core.internal.state;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.internal.control.Counter;
import dev.tailrace.core.internal.words.Hashes;
import dev.tailrace.core.internal.words.WordBuffer;
import dev.tailrace.core.internal.words.Words;
import java.util.Arrays;
import java.util.Set;
import org.agrona.collections.IntArrayList;
import org.jspecify.annotations.Nullable;

/**
 * Keyed state: entries of (key, sub-key, value), where the key and the value are runs of words.
 *
 * <p>Threading: confined to its stage's thread, except {@link #size()}, {@link #timerCount()} and {@link #bytes()}.
 *
 * <p>An entry is named by a handle, which holds until it is removed or resized. The array that {@link #read} or {@link
 * #edit} gives holds only until the table is next changed or the operator emits. Keys are compared whole; a hash only says where to look.
 */
public final class Table {
    /** The handle of no entry. */
    public static final int NONE = 0;

    /** What a table offers beyond point look-up. Timers and order have a cost on every insert and removal. */
    public enum Feature {
        TIMERS,
        ORDER,
        /** Every key is a {@link CompoundKey}. */
        COMPOUND_KEYS
    }

    private final Pages pages;
    private final HashIndex index;
    private final @Nullable Timers timers;
    private final @Nullable SubKeyOrder order;
    private final @Nullable KeyTally keys;
    private final boolean compound;
    private final Counter size = new Counter();

    public Table(PagePool pool, Set<Feature> features) {
        this(pool, features, null);
    }

    /** The tables of one operator share a tally, so that a key with entries in several counts once. */
    public Table(PagePool pool, Set<Feature> features, @Nullable KeyTally keys) {
        this.keys = keys;
        pages = new Pages(pool);
        index = new HashIndex(pool);
        compound = features.contains(Feature.COMPOUND_KEYS);
        timers = features.contains(Feature.TIMERS) ? new Timers(pages) : null;
        order = features.contains(Feature.ORDER) ? new SubKeyOrder(pages, pool) : null;
    }

    public Timers timers() {
        return requireNonNull(timers, "the table was declared without timers");
    }

    public SubKeyOrder order() {
        return requireNonNull(order, "the table was declared without order");
    }

    public long size() {
        return size.get();
    }

    public long timerCount() {
        return timers == null ? 0 : timers.count();
    }

    /** Of its pages of entries, wherever they are, and of its hash index. */
    public long bytes() {
        return 8 * (pages.words.get() + index.words.get());
    }

    /** The entry's handle, or {@link #NONE}. */
    public int find(WordBuffer key, long subKey) {
        long[] words = Words.array(key);
        int from = Words.base(key);
        int length = Words.length(key);
        int hash = hash(words, from, length, subKey);
        long[] part = index.partOf(hash);
        for (int i = hash; ; i++) {
            long slot = part[i & HashIndex.SLOT_MASK];
            if (slot == 0 || ((int) (slot >>> 32) == hash && holds((int) slot, words, from, length, subKey))) {
                return (int) slot;
            }
        }
    }

    /** As {@link #find}, for a key of one word. It shares no branch with longer keys, so it stays small enough to inline. */
    public int findWord(long key, long subKey) {
        int hash = hash(key, subKey);
        long[] part = index.partOf(hash);
        for (int i = hash; ; i++) {
            long slot = part[i & HashIndex.SLOT_MASK];
            if (slot == 0 || ((int) (slot >>> 32) == hash && isEntry(read((int) slot), (int) slot, key, subKey))) {
                return (int) slot;
            }
        }
    }

    /**
     * The first entry with the hash of this one-word key, or {@link #NONE}. It is nearly always the right one, and a caller that needs its
     * page anyway makes sure with {@link #isEntry}.
     */
    public int guess(long key, long subKey) {
        return guess(hash(key, subKey));
    }

    /** The slot at which a search for this hash starts. */
    long homeSlot(int hash) {
        return index.partOf(hash)[hash & HashIndex.SLOT_MASK];
    }

    int guess(int hash) {
        long[] part = index.partOf(hash);
        for (int i = hash; ; i++) {
            long slot = part[i & HashIndex.SLOT_MASK];
            if ((int) (slot >>> 32) == hash || slot == 0) {
                return (int) slot;
            }
        }
    }

    public static boolean isEntry(long[] page, int handle, long key, long subKey) {
        int at = Pages.offset(handle);
        return page[at + Entry.KEY] == key && page[at + Entry.SUB_KEY] == subKey && Entry.keyLength(page, at) == 1;
    }

    /** Where the value of an entry with a one-word key starts. */
    public static int valueAfterWord(int handle) {
        return Pages.offset(handle) + Entry.KEY + 1;
    }

    /** Adds an entry that is not there, with a value of zeros. */
    public int insert(WordBuffer key, long subKey, int valueLength) {
        int keyLength = Words.length(key);
        int handle = pages.allocate(entryWords(keyLength, valueLength));
        long[] page = pages.edit(handle);
        int at = Pages.offset(handle);
        int value = at + Entry.KEY + keyLength;
        page[at] = Entry.header(compound, keyLength, valueLength);
        page[at + Entry.SUB_KEY] = subKey;
        Words.copyTo(key, page, at + Entry.KEY);
        Arrays.fill(page, value, value + valueLength, 0);
        if (timers != null) {
            page[value + valueLength] = 0;
            page[value + valueLength + 1] = Timers.NOT_SET;
        }
        index.add(hashOf(handle), handle);
        if (order != null) {
            order.add(handle);
        }
        count(handle, 1);
        return handle;
    }

    /** Removes the entry and its timer. */
    public void remove(int handle) {
        leaveOrderedIndexes(handle);
        index.remove(hashOf(handle), handle);
        count(handle, -1);
        pages.free(handle);
    }

    /** Cuts the value, or extends it with zeros. Returns the entry's handle from now on. */
    public int resize(int handle, int valueLength) {
        long[] old = pages.read(handle);
        int from = Pages.offset(handle);
        int keyLength = Entry.keyLength(old, from);
        int oldLength = Entry.valueLength(old, from);
        if (oldLength == valueLength) {
            return handle;
        }
        leaveOrderedIndexes(handle);
        int words = entryWords(keyLength, valueLength);
        int moved = pages.suits(handle, words) ? handle : pages.allocate(words);
        long[] page = pages.edit(moved);
        int at = Pages.offset(moved);
        int value = at + Entry.KEY + keyLength;
        int kept = Math.min(oldLength, valueLength);
        // The timer goes first: in place, a longer value would overwrite it.
        System.arraycopy(
                old, Entry.timerAt(old, from), page, value + valueLength, timers == null ? 0 : Entry.TIMER_WORDS);
        System.arraycopy(old, from, page, at, Entry.KEY + keyLength + kept);
        Arrays.fill(page, value + kept, value + valueLength, 0);
        page[at] = Entry.header(compound, keyLength, valueLength);
        if (moved != handle) {
            index.replace(hashOf(moved), handle, moved);
            pages.free(handle);
        }
        joinOrderedIndexes(moved);
        return moved;
    }

    /** The array that holds the entry, for reading only. */
    public long[] read(int handle) {
        return pages.read(handle);
    }

    /** As {@link #read}, or null if its page would have to be brought back. For fetching an entry into the processor's cache. */
    public long @Nullable [] peek(int handle) {
        return pages.peek(handle);
    }

    /** The array that holds the entry, for changing its value. */
    public long[] edit(int handle) {
        return pages.edit(handle);
    }

    /** Where the entry's value starts in its array. */
    public int valueAt(int handle) {
        return Entry.valueAt(pages.read(handle), Pages.offset(handle));
    }

    /** As {@link #valueAt(int)}, with no look at the entry, for a caller that has its key. */
    public static int valueAt(int handle, WordBuffer key) {
        return Pages.offset(handle) + Entry.KEY + Words.length(key);
    }

    public int valueLength(int handle) {
        return Entry.valueLength(pages.read(handle), Pages.offset(handle));
    }

    public long subKey(int handle) {
        return pages.read(handle)[Pages.offset(handle) + Entry.SUB_KEY];
    }

    /** One word of the entry's value. */
    public long get(int handle, int word) {
        return read(handle)[valueAt(handle) + word];
    }

    public void set(int handle, int word, long value) {
        edit(handle)[valueAt(handle) + word] = value;
    }

    /** Copies the entry's key into a buffer that owns its array. */
    public void copyKey(int handle, WordBuffer target) {
        long[] page = pages.read(handle);
        int at = Pages.offset(handle);
        int length = Entry.keyLength(page, at);
        Words.resize(target, length);
        if (length == 1) {
            Words.put(target, 0, page[at + Entry.KEY]);
        } else {
            System.arraycopy(page, at + Entry.KEY, Words.array(target), 0, length);
        }
    }

    /** Takes the snapshot of a barrier, of the pages that changed after barrier {@code since}, or of all if that is 0. */
    public void freeze(int barrier, int since) {
        pages.table.freeze(barrier, since);
    }

    public Snapshot snapshot() {
        return pages.table.snapshot;
    }

    /** Adds each entry of a stored page to the table of the parallel stage that owns its key. */
    public static void load(long[] page, Table[] stages) {
        for (int at = Pages.FIRST_ENTRY; at < page[Pages.USED]; at += (int) page[Pages.STRIDE]) {
            if (page[at] > 0) {
                stages[stages.length == 1 ? 0 : Hashes.owner(Entry.keyGroup(page, at), stages.length)].adopt(page, at);
            }
        }
    }

    /** The handles of the entries of each key group. */
    public int[][] byKeyGroup() {
        IntArrayList[] groups = new IntArrayList[Hashes.KEY_GROUPS];
        Arrays.setAll(groups, group -> new IntArrayList());
        pages.forEach(handle -> groups[Entry.keyGroup(pages.read(handle), Pages.offset(handle))].addInt(handle));
        return Arrays.stream(groups).map(IntArrayList::toIntArray).toArray(int[][]::new);
    }

    /** Points a view at an entry as it is stored, which is what {@link #adopt} takes. */
    public void show(int handle, WordBuffer view) {
        long[] page = pages.read(handle);
        int at = Pages.offset(handle);
        Words.point(view, page, at, entryWords(Entry.keyLength(page, at), Entry.valueLength(page, at)));
    }

    public void adopt(long[] stored, int at) {
        int words = entryWords(Entry.keyLength(stored, at), Entry.valueLength(stored, at));
        int handle = pages.allocate(words);
        System.arraycopy(stored, at, pages.edit(handle), Pages.offset(handle), words);
        index.add(hashOf(handle), handle);
        joinOrderedIndexes(handle);
        count(handle, 1);
    }

    private void count(int handle, int change) {
        size.add(change);
        if (keys != null) {
            keys.add(Entry.keyHash(pages.read(handle), Pages.offset(handle)), change);
        }
    }

    private int entryWords(int keyLength, int valueLength) {
        return Entry.KEY + keyLength + valueLength + (timers == null ? 0 : Entry.TIMER_WORDS);
    }

    private void joinOrderedIndexes(int handle) {
        if (timers != null) {
            timers.enqueue(handle);
        }
        if (order != null) {
            order.add(handle);
        }
    }

    private void leaveOrderedIndexes(int handle) {
        if (timers != null) {
            timers.dequeue(handle);
        }
        if (order != null) {
            order.remove(handle);
        }
    }

    private boolean holds(int handle, long[] key, int from, int length, long subKey) {
        long[] page = pages.read(handle);
        int at = Pages.offset(handle);
        if (page[at + Entry.SUB_KEY] != subKey || Entry.keyLength(page, at) != length) {
            return false;
        }
        // Keys are a few words, and Arrays.equals would call out to a routine that suits long runs.
        for (int i = 0; i < length; i++) {
            if (page[at + Entry.KEY + i] != key[from + i]) {
                return false;
            }
        }
        return true;
    }

    private int hashOf(int handle) {
        long[] page = pages.read(handle);
        int at = Pages.offset(handle);
        return hash(page, at + Entry.KEY, Entry.keyLength(page, at), page[at + Entry.SUB_KEY]);
    }

    private static int hash(long[] key, int from, int length, long subKey) {
        long folded = 0;
        for (int i = 0; i < length; i++) {
            folded = Long.rotateLeft(folded * 0xD1342543DE82EF95L, 29) ^ key[from + i];
        }
        return hash(folded, subKey);
    }

    /** Cheaper than the hash of the key groups, and free to change, since no index is stored. */
    static int hash(long key, long subKey) {
        long hash = (key + subKey * 0xD6E8FEB86659FD93L) * 0x9E3779B97F4A7C15L;
        return (int) (((hash ^ (hash >>> 32)) * 0xBF58476D1CE4E5B9L) >>> 32);
    }
}
