package dev.tailrace.operators.internal.math;

import dev.tailrace.core.internal.words.Decimals;
import java.util.Arrays;

/**
 * A whole number from zero to 2^640 that is changed in place.
 *
 * <p>The largest that the engine makes is a total of 320 bits times 10^76.
 */
final class Natural {
    private static final long LIMB = 0xFFFF_FFFFL;
    private static final int DIGITS_IN_LIMB = 9;

    /** Digits in base 2^32, lowest first, each in a long so that it needs no mask when read. */
    private final long[] limbs = new long[22];
    /** The top limb is never zero. */
    private int length;

    /** Becomes the magnitude of a signed 128-bit value. */
    Natural setMagnitude(long high, long low) {
        putWord(0, high < 0 ? -low : low);
        putWord(1, high < 0 ? Int128.negateHigh(high, low) : high);
        return trim(4);
    }

    /** Becomes the magnitude of one of the {@link Totals}. */
    Natural setMagnitude(long[] total, int at, int words) {
        long sign = total[at + words - 1] >> 63;
        long carry = sign & 1;
        for (int i = 0; i < words; i++) {
            long word = (total[at + i] ^ sign) + carry;
            carry = word == 0 ? carry : 0;
            putWord(i, word);
        }
        return trim(2 * words);
    }

    Natural setProduct(Natural left, Natural right) {
        Arrays.fill(limbs, 0, right.length, 0);
        for (int i = 0; i < left.length; i++) {
            long carry = 0;
            for (int j = 0; j < right.length; j++) {
                carry += left.limbs[i] * right.limbs[j] + limbs[i + j];
                limbs[i + j] = carry & LIMB;
                carry >>>= 32;
            }
            limbs[i + right.length] = carry;
        }
        return trim(left.length + right.length);
    }

    boolean isZero() {
        return length == 0;
    }

    int bitLength() {
        return length == 0 ? 0 : 32 * length + 32 - Long.numberOfLeadingZeros(limbs[length - 1]);
    }

    long word(int index) {
        return limb(2 * index) | limb(2 * index + 1) << 32;
    }

    int compare(Natural other) {
        if (length != other.length) {
            return Integer.compare(length, other.length);
        }
        for (int i = length - 1; i >= 0; i--) {
            if (limbs[i] != other.limbs[i]) {
                return Long.compare(limbs[i], other.limbs[i]);
            }
        }
        return 0;
    }

    /** Both arguments are below 2^32. */
    Natural multiplyAdd(long factor, long addend) {
        long carry = addend;
        for (int i = 0; i < length; i++) {
            carry += limbs[i] * factor;
            limbs[i] = carry & LIMB;
            carry >>>= 32;
        }
        limbs[length] = carry;
        return trim(length + 1);
    }

    /** Multiplies by 10^exponent, or does nothing if the exponent is negative. */
    Natural scaleUp(int exponent) {
        for (int left = exponent; left > 0; left -= DIGITS_IN_LIMB) {
            multiplyAdd(Decimals.power(Math.min(left, DIGITS_IN_LIMB)), 0);
        }
        return this;
    }

    /** Multiplies by 2^bits, or does nothing if that is negative. */
    Natural shiftLeft(int bits) {
        for (int left = bits; left > 0; left -= 31) {
            multiplyAdd(1L << Math.min(left, 31), 0);
        }
        return this;
    }

    /** Adds {@code other} times a sign of 1 or -1. The result must not be negative. */
    Natural add(Natural other, int sign) {
        int longest = Math.max(length, other.length);
        long carry = 0;
        for (int i = 0; i <= longest; i++) {
            carry += limb(i) + sign * other.limb(i);
            limbs[i] = carry & LIMB;
            carry >>= 32;
        }
        return trim(longest + 1);
    }

    /** Divides by a positive int, and returns the remainder. */
    int divide(int divisor) {
        long rest = 0;
        for (int i = length - 1; i >= 0; i--) {
            long part = rest << 32 | limbs[i];
            limbs[i] = part / divisor;
            rest = part % divisor;
        }
        trim(length);
        return (int) rest;
    }

    /** Long division, after Knuth's algorithm D. This number becomes the remainder. */
    void divide(Natural divisor, Natural quotient) {
        // With the divisor's top bit set, a guess from the top limbs alone is at most two too large.
        int shift = -divisor.bitLength() & 31;
        shiftLeft(shift);
        divisor.shiftLeft(shift);
        int size = divisor.length;
        limbs[length] = 0;
        for (int at = length - size; at >= 0; at--) {
            long top = limbs[at + size] << 32 | limbs[at + size - 1];
            long guess = Math.min(LIMB, Long.divideUnsigned(top, divisor.limbs[size - 1]));
            limbs[at + size] -= subtractAt(at, divisor, guess);
            for (; limbs[at + size] < 0; guess--) {
                limbs[at + size] += addAt(at, divisor);
            }
            quotient.limbs[at] = guess;
        }
        quotient.trim(Math.max(0, length - size + 1));
        shiftRight(shift);
        divisor.shiftRight(shift);
    }

    /** Returns the borrow. */
    private long subtractAt(int at, Natural other, long times) {
        long borrow = 0;
        for (int i = 0; i < other.length; i++) {
            long product = other.limbs[i] * times + borrow;
            long difference = limbs[at + i] - (product & LIMB);
            limbs[at + i] = difference & LIMB;
            borrow = (product >>> 32) + (difference >>> 63);
        }
        return borrow;
    }

    /** Returns the carry. */
    private long addAt(int at, Natural other) {
        long carry = 0;
        for (int i = 0; i < other.length; i++) {
            carry += limbs[at + i] + other.limbs[i];
            limbs[at + i] = carry & LIMB;
            carry >>>= 32;
        }
        return carry;
    }

    /** By less than a limb. */
    private void shiftRight(int bits) {
        for (int i = 0; i < length; i++) {
            limbs[i] = ((limbs[i] | limb(i + 1) << 32) >>> bits) & LIMB;
        }
        trim(length);
    }

    private long limb(int index) {
        return index < length ? limbs[index] : 0;
    }

    private void putWord(int index, long word) {
        limbs[2 * index] = word & LIMB;
        limbs[2 * index + 1] = word >>> 32;
    }

    private Natural trim(int used) {
        length = used;
        while (length > 0 && limbs[length - 1] == 0) {
            length--;
        }
        return this;
    }
}
