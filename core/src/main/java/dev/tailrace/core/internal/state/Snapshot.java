package dev.tailrace.core.internal.state;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * The pages of one table as they were at a barrier. One object serves every barrier, since one is in flight at a time.
 *
 * <p>Threading: the stage fills it at the barrier. From then until {@link #release} the checkpoint's thread reads the pages
 * in rising order, and the stage leaves alone, by copying, those that it has not yet passed.
 */
public final class Snapshot {
    private static final int RELEASED = Integer.MAX_VALUE;

    /** Null for a page that is spilled or free. */
    long[] @Nullable [] resident = new long[0][];

    int[] slots = {};
    /** The barrier before which each page last changed, or 0 for a free number. */
    int[] changedBefore = {};

    private final @Nullable SpillFile spill;
    private int count;
    private int since;
    private volatile int passed = RELEASED;
    private long @Nullable [] loaded;

    Snapshot(@Nullable SpillFile spill) {
        this.spill = spill;
    }

    /** One more than the highest page number. */
    public int pageCount() {
        return count;
    }

    public boolean isLive(int number) {
        return changedBefore[number] != 0;
    }

    /** Whether the page is live and has changed since the checkpoint that this one builds on. */
    public boolean isChanged(int number) {
        return number < count && changedBefore[number] > since;
    }

    /** The words of a changed page, valid until the next call. It lets go of the pages before it. */
    public long[] read(int number) {
        passed = number;
        long[] page = resident[number];
        if (page != null) {
            return page;
        }
        if (loaded == null) {
            loaded = new long[PagePool.PAGE_WORDS];
        }
        requireNonNull(spill).read(slots[number], loaded);
        return loaded;
    }

    /** How many of a page's words are worth storing. */
    public static int wordsInUse(long[] page) {
        return (int) page[Pages.USED];
    }

    public void release() {
        passed = RELEASED;
    }

    boolean isReleased() {
        return passed == RELEASED;
    }

    /** Whether the checkpoint's thread may yet read what the page held at the barrier. */
    boolean pins(int number) {
        return number >= passed && isChanged(number);
    }

    void open(int pageCount, int sinceBarrier) {
        count = pageCount;
        since = sinceBarrier;
        passed = 0;
    }
}
