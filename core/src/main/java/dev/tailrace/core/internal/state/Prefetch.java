package dev.tailrace.core.internal.state;

/**
 * Brings the entries of several one-word keys into the processor's cache at once. A look-up misses twice in a row, at its slot and
 * then at its entry, and too much work lies between two rows for the processor to overlap their misses itself.
 */
public final class Prefetch {
    /** The keys of one run: about as many misses as a core can have in flight. */
    public static final int MOST = 16;

    /** The busy part of a smaller table mostly stays in the cache, and then fetching ahead only costs time. */
    private static final long LARGE_BYTES = 16 << 20;

    private final Table table;
    private final int[] hashes = new int[MOST];
    private final int[] lastWords = new int[MOST];
    private int count;

    /** Written so that the JIT keeps the reads. */
    @SuppressWarnings("UnusedVariable")
    private long fetchedWords;

    public Prefetch(Table table) {
        this.table = table;
    }

    public boolean isWorthwhile() {
        return table.bytes() >= LARGE_BYTES;
    }

    /** Notes an entry, which need not exist, and the last word of its value that will be used. */
    public void add(long key, long subKey, int lastWord) {
        hashes[count] = Table.hash(key, subKey);
        lastWords[count++] = lastWord;
    }

    /** Fetches all that were noted. A page that has been spilled stays on disk. */
    public void run() {
        long sum = 0;
        for (int i = 0; i < count; i++) {
            sum += table.homeSlot(hashes[i]);
        }
        for (int i = 0; i < count; i++) {
            int handle = table.guess(hashes[i]);
            long[] page = handle == Table.NONE ? null : table.peek(handle);
            if (page != null) {
                // The guess may be another entry, and a shorter one.
                int first = Pages.offset(handle);
                int last = Math.min(Table.valueAfterWord(handle) + lastWords[i], page.length - 1);
                sum += page[first] + page[Math.max(first, last - 7)] + page[last];
            }
        }
        fetchedWords = sum;
        count = 0;
    }
}
