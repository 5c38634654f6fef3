package dev.tailrace.core.internal.words;

import java.util.Arrays;
import java.util.List;

/** The engine's unchecked access to the words of a row. */
public final class Words {
    /** The most words in any row: 64 MiB. */
    public static final int MAX_ROW_WORDS = 1 << 23;

    private Words() {}

    /** A buffer with no columns, for words that no handle will read. */
    public static WordBuffer newBuffer() {
        return new WordBuffer(new Layout(List.of(), 0), 0);
    }

    public static Layout layout(WordBuffer row) {
        return row.layout;
    }

    public static long[] array(WordBuffer row) {
        return row.words;
    }

    public static int base(WordBuffer row) {
        return row.base;
    }

    public static int length(WordBuffer row) {
        return row.length;
    }

    public static long get(WordBuffer row, int offset) {
        return row.words[row.base + offset];
    }

    public static void put(WordBuffer row, int offset, long word) {
        row.words[row.base + offset] = word;
    }

    public static long eventTime(WordBuffer row) {
        return row.eventTime;
    }

    public static void setEventTime(WordBuffer row, long time) {
        row.eventTime = time;
    }

    public static int kindCode(WordBuffer row) {
        return row.kindCode;
    }

    public static void setKindCode(WordBuffer row, int code) {
        row.kindCode = code;
    }

    /** Makes {@code view} show words that something else owns. */
    public static void point(WordBuffer view, long[] words, int base, int length) {
        // A view mostly stays on one array, and storing a reference costs a garbage collector's write barrier.
        if (view.words != words) {
            view.words = words;
        }
        view.base = base;
        view.length = length;
    }

    /** Makes {@code target}, which owns its array, equal to {@code source}. */
    public static void copy(WordBuffer source, WordBuffer target) {
        resize(target, source.length);
        copyTo(source, target.words, 0);
        target.eventTime = source.eventTime;
        target.kindCode = source.kindCode;
    }

    public static void copyTo(WordBuffer source, long[] target, int at) {
        System.arraycopy(source.words, source.base, target, at, source.length);
    }

    public static boolean equal(WordBuffer left, WordBuffer right) {
        if (left.length != right.length) {
            return false;
        }
        // Rows are a few words, and Arrays.equals would call out to a routine that suits long runs.
        for (int i = 0; i < left.length; i++) {
            if (get(left, i) != get(right, i)) {
                return false;
            }
        }
        return true;
    }

    /** Sets the length of a row that owns its array, keeping the words it has. */
    public static void resize(WordBuffer row, int length) {
        if (length > row.words.length) {
            grow(row, length);
        }
        row.length = length;
    }

    /** Drops the tail of a row that the engine is about to fill again. */
    public static void dropTail(WordBuffer row) {
        row.length = row.fixedWords;
    }

    public static void checkComplete(WordBuffer row) {
        row.checkComplete();
    }

    public static void markComplete(WordBuffer row) {
        row.markComplete();
    }

    /** Says that only one thread at a time will read a copy, which may then reuse its string views. */
    public static <T extends WordBuffer> T confine(T copy) {
        copy.shared = false;
        return copy;
    }

    public static void restart(WordBuffer row) {
        row.restart();
    }

    /** The fingerprint of the row's schema; 0 for a stale row. */
    public static long readableAs(WordBuffer row) {
        return row.readableAs;
    }

    /** Makes every later read through the public API fail. */
    public static void markStale(WordBuffer row) {
        row.readableAs = 0;
    }

    private static void grow(WordBuffer row, int length) {
        if (length > MAX_ROW_WORDS) {
            throw new IllegalArgumentException(
                    "A row of %,d bytes is larger than any row can be (64 MiB). Split the value over several rows."
                            .formatted(length * 8L));
        }
        row.words = Arrays.copyOf(row.words, Math.max(length, Math.min(MAX_ROW_WORDS, row.words.length * 2)));
    }
}
