package dev.tailrace.operators.internal.math;

import java.util.Arrays;

/** Totals of many words, laid out as in {@link Totals}, of which each term touches only a few. */
public final class LongTotals {
    /** Fits a signed word, and is enough more than a float64 has for a second rounding to do no harm. */
    private static final int KEPT_BITS = 62;

    private LongTotals() {}

    /** Adds a signed 128-bit term times 2^shift. */
    public static void addShifted(long[] total, int at, int words, long high, long low, int shift) {
        int first = shift >>> 6;
        int bits = shift & 63;
        long sign = high >> 63;
        long below = 0;
        long carry = 0;
        // Past the term, its sign and the carry soon cancel.
        for (int i = first; i < words && (i < first + 3 || sign + carry != 0); i++) {
            long word = i == first ? low : i == first + 1 ? high : sign;
            carry = Totals.addWord(total, at + i, word << bits | below >>> 1 >>> (63 - bits), carry);
            below = word;
        }
    }

    /** Adds the product of two words times 2^shift. */
    public static void addProduct(long[] total, int at, int words, long left, long right, int shift) {
        addShifted(total, at, words, Math.multiplyHigh(left, right), left * right, shift);
    }

    /** How many low bits must go for the rest to fit {@link #leadingBits}. */
    public static int excessBits(long[] total, int at, int words) {
        long sign = total[at + words - 1] >> 63;
        int top = words - 1;
        while (top > 0 && total[at + top] == sign) {
            top--;
        }
        return Math.max(0, 64 * top + 64 - Long.numberOfLeadingZeros(total[at + top] ^ sign) - KEPT_BITS);
    }

    /** The total without its {@link #excessBits}, made odd if any of them was set, so that it rounds as the whole would. */
    public static long leadingBits(long[] total, int at, int words, int excess) {
        int first = excess >>> 6;
        int bits = excess & 63;
        long upper = first + 1 < words ? total[at + first + 1] : total[at + first] >> 63;
        long dropped = total[at + first] & ((1L << bits) - 1);
        for (int i = 0; i < first; i++) {
            dropped |= total[at + i];
        }
        return total[at + first] >>> bits | upper << 1 << (63 - bits) | (dropped == 0 ? 0 : 1);
    }

    /**
     * Sets {@code result}, which is a word longer than the sum of squares, to count × sum of squares − sum².
     *
     * @param at where the sum starts; the sum of squares starts at {@code squaresAt}
     */
    public static void spread(long[] state, int at, int words, int squaresAt, long count, long[] result) {
        Arrays.fill(result, 0);
        for (int i = 0; i < 2 * (result.length - 1); i++) {
            long digit = digit(state, squaresAt, i);
            if (digit != 0) {
                addProduct(result, 0, result.length, digit, count, 32 * i);
            }
        }
        for (int i = 0; i < 2 * words; i++) {
            long digit = digit(state, at, i);
            for (int j = 0; digit != 0 && j < 2 * words; j++) {
                long other = digit(state, at, j);
                if (other != 0) {
                    addProduct(result, 0, result.length, -digit, other, 32 * (i + j));
                }
            }
        }
    }

    /** A signed digit in base 2^32. Unlike plain ones, the leading digits of a negative total are zero. */
    private static long digit(long[] total, int at, int index) {
        return half(total, at, index) + (index > 0 && half(total, at, index - 1) < 0 ? 1 : 0);
    }

    private static long half(long[] total, int at, int index) {
        return (int) (total[at + index / 2] >> (32 * (index & 1)));
    }
}
