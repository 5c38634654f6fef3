package dev.tailrace.files;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Looks at eight bytes of text at once. The first is the lowest of the word. */
final class EightBytes {
    static final long HIGH_BITS = 0x8080808080808080L;

    private static final long LOW_BITS = ~HIGH_BITS;
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private EightBytes() {}

    static long at(byte[] bytes, int index) {
        return (long) WORDS.get(bytes, index);
    }

    static long repeat(int value) {
        return 0x0101010101010101L * (value & 0xFF);
    }

    /** The high bit of each byte that is the same in both words. */
    static long equal(long word, long other) {
        long difference = word ^ other;
        return ~(((difference & LOW_BITS) + LOW_BITS) | difference | LOW_BITS);
    }

    /** The index of the first byte that has a bit set, or 8. */
    static int first(long marks) {
        return Long.numberOfTrailingZeros(marks) >>> 3;
    }

    /** The number that the first one to eight bytes spell, or -1 if they are not all digits. */
    static long digits(long word, int count) {
        // The shift drops the other bytes and brings in leading zeros.
        long values = (word ^ repeat('0')) << (Long.SIZE - Byte.SIZE * count);
        if ((((values + repeat(0x80 - 10)) | values) & HIGH_BITS) != 0) {
            return -1;
        }
        long pairs = (values * 10 + (values >>> 8)) & 0x00FF00FF00FF00FFL;
        long fours = (pairs * 100 + (pairs >>> 16)) & 0x0000FFFF0000FFFFL;
        return (fours * 10_000 + (fours >>> 32)) & 0xFFFFFFFFL;
    }

    /** The number that 1 to 19 digits spell. It is negative for any other text, and if a {@code long} cannot hold it. */
    static long digits(byte[] bytes, int from, int to) {
        int count = to - from;
        if (count < 1 || count > 19) {
            return -1;
        }
        int head = ((count - 1) & 7) + 1;
        long value = digits(at(bytes, from), head);
        for (int next = from + head; next < to && value >= 0; next += Long.BYTES) {
            long eight = digits(at(bytes, next), Long.BYTES);
            value = eight < 0 ? -1 : value * 100_000_000 + eight;
        }
        return value;
    }
}
