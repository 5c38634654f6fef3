package dev.tailrace.operators.internal.math;

/**
 * Running totals of several words, in two's complement with the lowest word first. A total that is one word longer than
 * its terms cannot overflow in 2^63 additions, so nothing here checks.
 */
public final class Totals {
    private Totals() {}

    /** Adds a 128-bit term to a total of two words or more. */
    public static void add(long[] total, int at, int words, long high, long low) {
        long carry = addWord(total, at, low, 0);
        carry = addWord(total, at + 1, high, carry);
        for (int i = 2; i < words; i++) {
            carry = addWord(total, at + i, high >> 63, carry);
        }
    }

    /** Subtracts a term of up to 38 digits. */
    public static void subtract(long[] total, int at, int words, long high, long low) {
        add(total, at, words, Int128.negateHigh(high, low), -low);
    }

    /** Flips every bit. What is added between two such calls is subtracted, since a − b = ~(~a + b). */
    public static void invert(long[] total, int at, int words) {
        for (int i = 0; i < words; i++) {
            total[at + i] = ~total[at + i];
        }
    }

    /** Adds one total to another of the same length. */
    public static void addTotal(long[] total, int at, long[] other, int otherAt, int words) {
        long carry = 0;
        for (int i = 0; i < words; i++) {
            carry = addWord(total, at + i, other[otherAt + i], carry);
        }
    }

    /** Adds the product of two words to a total of two words or more. */
    public static void addProduct(long[] total, int at, int words, long left, long right) {
        add(total, at, words, Math.multiplyHigh(left, right), left * right);
    }

    /** Adds the product of two values of up to 38 digits to a total of four words or more. */
    public static void addProduct(
            long[] total, int at, int words, long leftHigh, long left, long rightHigh, long right) {
        // Reading a low word as signed takes 2^64 from it when its top bit is set. With that moved to the high word,
        // all four partial products are plain signed ones.
        long leftUpper = leftHigh + (left >>> 63);
        long rightUpper = rightHigh + (right >>> 63);
        addProduct(total, at, words, left, right);
        addProduct(total, at + 1, words - 1, leftUpper, right);
        addProduct(total, at + 1, words - 1, left, rightUpper);
        addProduct(total, at + 2, words - 2, leftUpper, rightUpper);
    }

    /** Whether the lowest word, read as signed, is the whole total. */
    public static boolean fitsWord(long[] total, int at, int words) {
        long differences = 0;
        for (int i = 1; i < words; i++) {
            differences |= total[at + i] ^ (total[at] >> 63);
        }
        return differences == 0;
    }

    public static boolean isZero(long[] total, int at, int words) {
        return total[at] == 0 && fitsWord(total, at, words);
    }

    static long addWord(long[] total, int at, long word, long carry) {
        long before = total[at];
        long sum = before + word + carry;
        total[at] = sum;
        return Int128.carry(before, word, sum);
    }
}
