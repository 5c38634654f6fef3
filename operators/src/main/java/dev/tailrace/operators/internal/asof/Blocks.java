package dev.tailrace.operators.internal.asof;

import dev.tailrace.core.internal.time.Times;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.Row;
import dev.tailrace.operators.internal.math.Masks;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A few versions of one key in the value of one entry. They lie in the order they came, so adding one is a copy to the end
 * whatever its time, and of equal times the later one wins. A block is short enough to scan.
 *
 * <pre>
 * block:   | words in use | versions | three words for {@link Versions} | version | version | ... | room |
 * version: | event time | words in the row, or -1 where validity ends | the row |
 * </pre>
 *
 * Each method takes the array, and where the block or the version starts in it.
 */
final class Blocks {
    static final int USED = 0;
    static final int COUNT = 1;
    static final int HEADER = 5;
    static final int MAX_VERSIONS = 32;
    static final int NONE = -1;

    private static final int LENGTH = 1;
    private static final int ROW = 2;
    private static final int ENDED = -1;

    private Blocks() {}

    /** The words that a version takes. With no row, it is an end of validity. */
    static int wordsFor(@Nullable Row row) {
        return row == null ? ROW : ROW + Words.length(row);
    }

    /** The block must have room. */
    static void append(long[] page, int block, long time, @Nullable Row row) {
        int at = end(page, block);
        page[at] = time;
        page[at + LENGTH] = row == null ? ENDED : Words.length(row);
        if (row != null) {
            Words.copyTo(row, page, at + ROW);
        }
        page[block + USED] += wordsFor(row);
        page[block + COUNT]++;
    }

    /** Points the view at a version's row, unless it is an end of validity. Returns whether it did. */
    static boolean show(long[] page, int version, Row view) {
        if (endsValidity(page, version)) {
            return false;
        }
        Words.point(view, page, version + ROW, (int) page[version + LENGTH]);
        Words.setEventTime(view, page[version]);
        return true;
    }

    static boolean endsValidity(long[] page, int version) {
        return page[version + LENGTH] == ENDED;
    }

    /** The version that holds at this time, or {@link #NONE} if all are later. */
    static int floor(long[] page, int block, long time) {
        long best = NONE;
        long bestTime = Times.START;
        for (int at = block + HEADER, end = end(page, block); at < end; at += size(page, at)) {
            // Versions come slightly out of order, so a branch on this is often mispredicted.
            long unfit = Masks.less(time, page[at]) | Masks.less(page[at], bestTime);
            best = Masks.choose(unfit, best, at);
            bestTime = Masks.choose(unfit, bestTime, page[at]);
        }
        return (int) best;
    }

    /** The least time that is later than this one, or {@link Times#END}. */
    static long timeAfter(long[] page, int block, long time) {
        long least = Times.END;
        for (int at = block + HEADER, end = end(page, block); at < end; at += size(page, at)) {
            if (page[at] > time) {
                least = Math.min(least, page[at]);
            }
        }
        return least;
    }

    /** Drops the versions at or before this time, but for the one at {@code spared}, which may be {@link #NONE}. */
    static void dropUpTo(long[] page, int block, long time, int spared) {
        int to = block + HEADER;
        int count = 0;
        for (int at = to, end = end(page, block), size; at < end; at += size) {
            size = size(page, at);
            if (page[at] > time || at == spared) {
                System.arraycopy(page, at, page, to, size);
                to += size;
                count++;
            }
        }
        page[block + USED] = (long) to - block - HEADER;
        page[block + COUNT] = count;
    }

    /** Drops each version that a later one of the same time has replaced. */
    static void dropReplaced(long[] page, int block) {
        int end = end(page, block);
        clear(page, block);
        for (int at = block + HEADER, size; at < end; at += size) {
            size = size(page, at);
            int other = at + size;
            while (other < end && page[other] != page[at]) {
                other += size(page, other);
            }
            if (other == end) {
                copy(page, at, page, block);
            }
        }
    }

    /** The last time of the earlier half of two or more versions, whose times all differ. */
    static long median(long[] page, int block, long[] scratch) {
        int count = 0;
        for (int at = block + HEADER, end = end(page, block); at < end; at += size(page, at)) {
            scratch[count++] = page[at];
        }
        Arrays.sort(scratch, 0, count);
        return scratch[count / 2 - 1];
    }

    static int wordsUpTo(long[] page, int block, long time) {
        int words = 0;
        for (int at = block + HEADER, end = end(page, block); at < end; at += size(page, at)) {
            words += page[at] <= time ? size(page, at) : 0;
        }
        return words;
    }

    /** Moves the versions at or before this time to another block, which has room. */
    static void moveUpTo(long[] page, int block, long time, long[] targetPage, int target) {
        for (int at = block + HEADER, end = end(page, block); at < end; at += size(page, at)) {
            if (page[at] <= time) {
                copy(page, at, targetPage, target);
            }
        }
        dropUpTo(page, block, time, NONE);
    }

    private static void copy(long[] page, int version, long[] targetPage, int target) {
        int size = size(page, version);
        System.arraycopy(page, version, targetPage, end(targetPage, target), size);
        targetPage[target + USED] += size;
        targetPage[target + COUNT]++;
    }

    private static void clear(long[] page, int block) {
        page[block + USED] = 0;
        page[block + COUNT] = 0;
    }

    private static int end(long[] page, int block) {
        return block + HEADER + (int) page[block + USED];
    }

    private static int size(long[] page, int version) {
        return ROW + Math.max(0, (int) page[version + LENGTH]);
    }
}
