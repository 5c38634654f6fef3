package dev.tailrace.core.internal.state;

import dev.tailrace.core.internal.words.Hashes;

/**
 * The layout of one entry of state.
 *
 * <pre>
 * | header | sub-key | key words | value words | time due | order |      the last two only in a table with timers
 * header:  | 0 | live: 1 | compound key: 1 | unused: 5 | key length: 24 | value length: 32 |
 * order:   | key group: 8 | a count of the timers set before: 56 |      or -1 while no timer is set
 * </pre>
 */
final class Entry {
    static final int SUB_KEY = 1;
    static final int KEY = 2;
    static final int TIMER_WORDS = 2;

    private static final long LIVE = 1L << 62;
    private static final long COMPOUND = 1L << 61;

    private Entry() {}

    static long header(boolean compound, int keyLength, int valueLength) {
        return LIVE | (compound ? COMPOUND : 0) | (long) keyLength << 32 | valueLength;
    }

    static int keyLength(long[] page, int at) {
        return (int) (page[at] >>> 32) & 0xFFFFFF;
    }

    static int valueLength(long[] page, int at) {
        return (int) page[at];
    }

    static int valueAt(long[] page, int at) {
        return at + KEY + keyLength(page, at);
    }

    static int timerAt(long[] page, int at) {
        return valueAt(page, at) + valueLength(page, at);
    }

    static int keyGroup(long[] page, int at) {
        return Hashes.keyGroup(keyHash(page, at));
    }

    /** Of the operator's key, which in a compound key is only a part. */
    static long keyHash(long[] page, int at) {
        return (page[at] & COMPOUND) == 0
                ? Hashes.of(page, at + KEY, keyLength(page, at))
                : Hashes.of(page, at + KEY + 1, (int) page[at + KEY]);
    }
}
