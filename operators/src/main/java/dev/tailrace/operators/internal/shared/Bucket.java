package dev.tailrace.operators.internal.shared;

import dev.tailrace.core.internal.words.Words;
import java.util.Arrays;

/**
 * The records of a {@link SharedTable} whose hashes end alike, packed in one array.
 *
 * <pre>
 * | end of the last record | record | record | ...      record: | hash | key's length, row's length | key | row |
 * </pre>
 *
 * <p>Readers race with the writer and check {@link #stamp} afterwards. So the static methods, which they use, trust no word
 * to keep them within the array.
 */
final class Bucket {
    static final int FIRST = 1;
    static final int HASH = 0;
    static final int LENGTHS = 1;
    static final int KEY = 2;
    static final int ABSENT = -1;

    /** The change that last wrote here. It is set before any word is. */
    volatile long stamp;

    /** The snapshot that {@link #saved} is for. It is set after the saving, and before any word is written. */
    volatile long savedFor;

    /** The bits of a hash that lead here. */
    int mask;

    long[] words = {FIRST};
    long[] saved = {FIRST};

    static long lengths(int key, int row) {
        return (long) key << 32 | row;
    }

    static int keyLength(long lengths) {
        return (int) (lengths >>> 32);
    }

    static int rowLength(long lengths) {
        return (int) lengths;
    }

    static int size(long[] words, int record) {
        long lengths = words[record + LENGTHS];
        return KEY + keyLength(lengths) + rowLength(lengths);
    }

    static int end(long[] words) {
        return (int) Math.max(FIRST, Math.min(words[0], words.length));
    }

    /** Whether a record with these lengths would lie within the array. */
    static boolean fits(long[] words, int record, long lengths) {
        int key = keyLength(lengths);
        int row = rowLength(lengths);
        return key >= 0 && row >= 0 && row <= Words.MAX_ROW_WORDS && (long) record + KEY + key + row <= words.length;
    }

    /** Where the key's record starts, or {@link #ABSENT}. */
    static int find(long[] words, long hash, long[] key, int from, int length) {
        int end = end(words);
        for (int at = FIRST; at + KEY <= end; ) {
            long lengths = words[at + LENGTHS];
            if (!fits(words, at, lengths)) {
                break;
            }
            int row = at + KEY + keyLength(lengths);
            if (words[at + HASH] == hash && Arrays.equals(words, at + KEY, row, key, from, from + length)) {
                return at;
            }
            at = row + rowLength(lengths);
        }
        return ABSENT;
    }

    /** Adds a copy of a record. */
    void add(long[] source, int record) {
        int end = end(words);
        int size = size(source, record);
        if (end + size > words.length) {
            words = Arrays.copyOf(words, 2 * (end + size));
        }
        System.arraycopy(source, record, words, end, size);
        words[0] = (long) end + size;
    }

    void remove(int record) {
        int end = end(words);
        int size = size(words, record);
        System.arraycopy(words, record + size, words, record, end - record - size);
        words[0] = (long) end - size;
    }

    void clear() {
        words[0] = FIRST;
    }

    void saveFor(long snapshot) {
        if (saved.length < words.length) {
            saved = new long[words.length];
        }
        System.arraycopy(words, 0, saved, 0, end(words));
        savedFor = snapshot;
    }
}
