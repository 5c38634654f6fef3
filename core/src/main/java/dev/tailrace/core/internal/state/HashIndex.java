package dev.tailrace.core.internal.state;

import static dev.tailrace.core.internal.state.PagePool.PAGE_SHIFT;
import static dev.tailrace.core.internal.state.PagePool.PAGE_WORDS;

import dev.tailrace.core.internal.control.Counter;
import java.util.Arrays;

/**
 * Finds handles by hash. It grows by splitting one page-sized part at a time, so no row pays for the whole table.
 *
 * <p>The top bits of a hash choose a part through the directory, and the low bits a slot, with linear probing. A slot
 * is {@code hash << 32 | handle}, or 0, so a split reads no entry.
 */
final class HashIndex {
    static final int SLOT_MASK = PAGE_WORDS - 1;

    /** A table of up to 2^5 parts is kept sparse: that costs little, and a second probe is a mispredicted branch. */
    private static final int SPARSE_DEPTH = 5;

    private static final int MAX_DEPTH = 32 - PAGE_SHIFT;

    /** Shared by the directory entries of one part. */
    private static final class Load {
        int depth;
        int count;

        boolean isFull() {
            return count >= (depth < SPARSE_DEPTH ? PAGE_WORDS / 8 : PAGE_WORDS / 2);
        }
    }

    final Counter words = new Counter();
    private final PagePool pool;
    private long[][] directory;
    private Load[] loads = {new Load()};
    private int depth;

    HashIndex(PagePool pool) {
        this.pool = pool;
        directory = new long[][] {emptyPart()};
    }

    long[] partOf(int hash) {
        return directory[place(hash)];
    }

    void add(int hash, int handle) {
        while (loads[place(hash)].isFull()) {
            split(hash);
        }
        put(slot(hash, handle));
    }

    void replace(int hash, int oldHandle, int newHandle) {
        long[] part = partOf(hash);
        part[indexOf(part, hash, oldHandle)] = slot(hash, newHandle);
    }

    void remove(int hash, int handle) {
        long[] part = partOf(hash);
        int hole = indexOf(part, hash, handle);
        // Pull back each later slot of the run that may stand in the hole, so that no tombstone is needed.
        for (int i = (hole + 1) & SLOT_MASK; part[i] != 0; i = (i + 1) & SLOT_MASK) {
            int home = (int) (part[i] >>> 32);
            if (((i - home) & SLOT_MASK) >= ((i - hole) & SLOT_MASK)) {
                part[hole] = part[i];
                hole = i;
            }
        }
        part[hole] = 0;
        loads[place(hash)].count--;
    }

    private static long slot(int hash, int handle) {
        return (long) hash << 32 | handle;
    }

    private static int indexOf(long[] part, int hash, int handle) {
        int i = hash & SLOT_MASK;
        while (part[i] != slot(hash, handle)) {
            i = (i + 1) & SLOT_MASK;
        }
        return i;
    }

    private int place(int hash) {
        return (int) (Integer.toUnsignedLong(hash) >>> (32 - depth));
    }

    private void put(long slot) {
        int hash = (int) (slot >>> 32);
        long[] part = partOf(hash);
        int i = hash & SLOT_MASK;
        while (part[i] != 0) {
            i = (i + 1) & SLOT_MASK;
        }
        part[i] = slot;
        loads[place(hash)].count++;
    }

    private void split(int hash) {
        Load lower = loads[place(hash)];
        if (lower.depth == depth) {
            doubleDirectory();
        }
        long[] old = partOf(hash);
        int span = 1 << (depth - lower.depth);
        int start = place(hash) & -span;
        int middle = start + span / 2;
        Load upper = new Load();
        upper.depth = ++lower.depth;
        lower.count = 0;
        Arrays.fill(directory, start, middle, emptyPart());
        Arrays.fill(directory, middle, start + span, emptyPart());
        Arrays.fill(loads, middle, start + span, upper);
        for (long slot : old) {
            if (slot != 0) {
                put(slot);
            }
        }
        pool.give(old);
        words.add(-PAGE_WORDS);
    }

    private void doubleDirectory() {
        if (depth == MAX_DEPTH) {
            throw new StateFailure("Its state has more keys than one stage can index. Raise the parallelism.", null);
        }
        long[][] wider = new long[directory.length * 2][];
        Load[] widerLoads = new Load[wider.length];
        for (int i = 0; i < wider.length; i++) {
            wider[i] = directory[i / 2];
            widerLoads[i] = loads[i / 2];
        }
        directory = wider;
        loads = widerLoads;
        depth++;
    }

    private long[] emptyPart() {
        long[] part = pool.take();
        Arrays.fill(part, 0);
        words.add(PAGE_WORDS);
        return part;
    }
}
