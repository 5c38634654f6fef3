package dev.tailrace.core.internal.state;

import static dev.tailrace.core.internal.state.PagePool.PAGE_WORDS;
import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.Arrays;
import org.agrona.collections.IntArrayQueue;
import org.jspecify.annotations.Nullable;

/**
 * Where the pages of one table are, by number: in memory, shared with a snapshot, or spilled.
 *
 * <p>It works as an operating system's does. Reading and writing each look in an array, and an empty place there is a
 * fault that does the rare work. A barrier empties the array for writing, so the first write to each page copies it if
 * the snapshot still needs it. The search for a cold page empties places in both, to learn which pages are in use.
 */
final class PageTable {
    private static final long[][] NO_PAGES = new long[1024][];

    final Snapshot snapshot;

    private final PagePool pool;
    private long[] @Nullable [] readable = new long[0][];
    private long[] @Nullable [] writable = new long[0][];
    private long[] @Nullable [] resident = new long[0][];
    /** The slot that holds a page's present content, if one does. */
    private int[] slots = {};

    private int[] changedBefore = {};
    private int count;
    private int nextBarrier = 1;
    private int spillable;
    private int hand;
    // Given up while a snapshot needed them, oldest first. A barrier only notes how many have become free, since moving
    // thousands of pages to the pool would be most of its pause.
    private final ArrayDeque<long[]> retiredPages = new ArrayDeque<>();
    private final IntArrayQueue retiredSlots = new IntArrayQueue();
    private int freedPages;
    private int freedSlots;

    PageTable(PagePool pool) {
        this.pool = pool;
        this.snapshot = new Snapshot(pool.spill);
        pool.register(this);
    }

    long[] read(int number) {
        long[] page = readable[number];
        return page != null ? page : faultOnRead(number);
    }

    /** The page, if reading it would cost no fault. */
    long @Nullable [] peek(int number) {
        return readable[number];
    }

    long[] edit(int number) {
        long[] page = writable[number];
        return page != null ? page : faultOnWrite(number);
    }

    /** Gives a free number, or the next new one, a page of at least this many words. */
    long[] add(int number, int words) {
        if (number == resident.length) {
            grow();
        }
        count = Math.max(count, number + 1);
        long[] page = words <= PAGE_WORDS ? take() : new long[words];
        setResident(number, page);
        changedBefore[number] = nextBarrier;
        writable[number] = page;
        return page;
    }

    void remove(int number) {
        pool.give(edit(number));
        setResident(number, null);
        changedBefore[number] = 0;
    }

    /** Takes the snapshot of a barrier, of the pages that changed after barrier {@code since}. The last must be released. */
    void freeze(int barrier, int since) {
        noteAllFreed();
        if (snapshot.slots.length < count) {
            snapshot.resident = new long[resident.length][];
            snapshot.slots = new int[resident.length];
            snapshot.changedBefore = new int[resident.length];
        }
        System.arraycopy(resident, 0, snapshot.resident, 0, count);
        System.arraycopy(slots, 0, snapshot.slots, 0, count);
        System.arraycopy(changedBefore, 0, snapshot.changedBefore, 0, count);
        // Much faster than a fill, which runs the collector's barrier for each element.
        for (int done = 0; done < count; done += NO_PAGES.length) {
            System.arraycopy(NO_PAGES, 0, writable, done, Math.min(NO_PAGES.length, count - done));
        }
        nextBarrier = barrier + 1;
        snapshot.open(count, since);
    }

    /** How many pages in memory could go to disk. One that is longer than the rest cannot. */
    int spillable() {
        return spillable;
    }

    /** Moves a page that has not been used for a whole turn of the hand to disk. Returns false if there is none. */
    boolean spillOne() {
        if (snapshot.isReleased()) {
            noteAllFreed();
        }
        for (; freedSlots > 0; freedSlots--) {
            spillFile().free(retiredSlots.pollInt());
        }
        for (; freedPages > 0; freedPages--) {
            pool.give(retiredPages.remove());
        }
        while (spillable > 0) {
            hand = hand + 1 < count ? hand + 1 : 0;
            long[] page = resident[hand];
            if (page == null || page.length != PAGE_WORDS) {
                continue;
            }
            if (readable[hand] == null) {
                spill(hand, page);
                return true;
            }
            readable[hand] = null;
            writable[hand] = null;
        }
        return false;
    }

    private void spill(int number, long[] page) {
        if (slots[number] == SpillFile.NONE) {
            slots[number] = spillFile().write(page);
        }
        if (isPinned(number, page)) {
            retiredPages.add(page);
        } else {
            pool.give(page);
        }
        setResident(number, null);
    }

    private long[] faultOnRead(int number) {
        long[] page = resident[number];
        if (page == null) {
            page = take();
            spillFile().read(slots[number], page);
            setResident(number, page);
        }
        readable[number] = page;
        return page;
    }

    private long[] faultOnWrite(int number) {
        long[] page = read(number);
        if (isPinned(number, page)) {
            long[] copy = page.length == PAGE_WORDS ? take() : new long[page.length];
            System.arraycopy(page, 0, copy, 0, Snapshot.wordsInUse(page));
            if (page.length == PAGE_WORDS) {
                retiredPages.add(page);
            }
            page = copy;
            setResident(number, page);
        }
        int slot = slots[number];
        if (slot != SpillFile.NONE) {
            slots[number] = SpillFile.NONE;
            if (snapshot.pins(number) && snapshot.slots[number] == slot) {
                retiredSlots.addInt(slot);
            } else {
                spillFile().free(slot);
            }
        }
        changedBefore[number] = nextBarrier;
        writable[number] = page;
        return page;
    }

    private boolean isPinned(int number, long[] page) {
        return snapshot.pins(number) && snapshot.resident[number] == page;
    }

    private void setResident(int number, long @Nullable [] page) {
        account(resident[number], -1);
        account(page, 1);
        resident[number] = page;
        readable[number] = page;
        writable[number] = null;
    }

    private void account(long @Nullable [] page, int sign) {
        if (page != null) {
            pool.residentWords += (long) sign * page.length;
            spillable += page.length == PAGE_WORDS ? sign : 0;
        }
    }

    private void noteAllFreed() {
        freedPages = retiredPages.size();
        freedSlots = retiredSlots.size();
    }

    private long[] take() {
        if (freedPages == 0) {
            return pool.take();
        }
        freedPages--;
        return retiredPages.remove();
    }

    private SpillFile spillFile() {
        return requireNonNull(pool.spill);
    }

    private void grow() {
        int length = Math.max(16, resident.length * 2);
        readable = Arrays.copyOf(readable, length);
        writable = Arrays.copyOf(writable, length);
        resident = Arrays.copyOf(resident, length);
        slots = Arrays.copyOf(slots, length);
        changedBefore = Arrays.copyOf(changedBefore, length);
    }
}
