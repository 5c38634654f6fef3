package dev.tailrace.files;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.stream.LongStream;

/**
 * Reads a number exactly, as digits and a scale. A number that fits a {@code long} allocates nothing.
 *
 * <p>It takes a sign before or after, accountants' brackets, a currency symbol, an exponent, and separators between
 * thousands provided that every group has the right size. The results are those of the last successful parse.
 */
final class NumberParser {
    /** Bounds the work that one cell can cause. A double written out in full is shorter. */
    private static final int MAX_LENGTH = 1100;

    private static final int MAX_EXPONENT = 9999;
    private static final long ROOM_FOR_A_DIGIT = Long.MAX_VALUE / 10;
    private static final char MINUS_SIGN = 0x2212;
    private static final char CURLY_APOSTROPHE = 0x2019;
    private static final long[] POWERS =
            LongStream.iterate(1, power -> power * 10).limit(19).toArray();

    private CharSequence text = "";
    private int from;
    private int to;
    private int digitsEnd;
    private boolean negative;
    private long magnitude;
    private int scale;
    private boolean fitsLong;
    private boolean punctuated;

    /** From 10^0 to 10^18. */
    static long powerOfTen(int exponent) {
        return POWERS[exponent];
    }

    static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }

    /** Says whether the text is a number when {@code mark}, a point or a comma, starts its fraction. */
    boolean parse(CharSequence text, char mark) {
        this.text = text;
        from = 0;
        to = text.length();
        negative = false;
        magnitude = 0;
        scale = 0;
        fitsLong = true;
        punctuated = false;
        if (to == 0 || to > MAX_LENGTH) {
            return false;
        }
        if (!isDigit(text.charAt(0)) || !isDigit(text.charAt(to - 1))) {
            takeSignAndCurrency();
        }
        int wholeEnd = wholePart(mark);
        if (wholeEnd < 0) {
            return false;
        }
        boolean grouped = punctuated;
        boolean hasMark = wholeEnd < to && text.charAt(wholeEnd) == mark;
        punctuated |= hasMark;
        digitsEnd = hasMark ? fraction(wholeEnd + 1) : wholeEnd;
        return digitsEnd - from > (hasMark ? 1 : 0) && (digitsEnd == to || (!grouped && exponent(digitsEnd)));
    }

    /** Whether the number has a point or a comma, so that the choice of mark matters to it. */
    boolean punctuated() {
        return punctuated;
    }

    /** Whether {@link #unscaled()} holds the digits. If not, ask {@link #toBigDecimal()}. */
    boolean fitsLong() {
        return fitsLong;
    }

    long unscaled() {
        return negative ? -magnitude : magnitude;
    }

    /** The number is {@code unscaled / 10^scale}. An exponent can make this negative. */
    int scale() {
        return scale;
    }

    BigDecimal toBigDecimal() {
        if (fitsLong) {
            return BigDecimal.valueOf(unscaled(), scale);
        }
        StringBuilder digits = new StringBuilder(negative ? "-" : "");
        for (int i = from; i < digitsEnd; i++) {
            if (isDigit(text.charAt(i))) {
                digits.append(text.charAt(i));
            }
        }
        return new BigDecimal(new BigInteger(digits.toString()), scale);
    }

    /** The nearest double. */
    double toDouble() {
        // Both operands are exact as doubles, so the one operation rounds correctly.
        if (fitsLong && magnitude < 1L << 53 && Math.abs(scale) < POWERS.length) {
            double value = scale >= 0 ? (double) magnitude / POWERS[scale] : (double) magnitude * POWERS[-scale];
            return negative ? -value : value;
        }
        return Double.parseDouble(toBigDecimal().toString());
    }

    private void takeSignAndCurrency() {
        boolean signed = false;
        boolean priced = false;
        while (from < to) {
            char first = text.charAt(from);
            char last = text.charAt(to - 1);
            if (!signed && first == '(' && last == ')') {
                signed = true;
                negative = true;
                from++;
                to--;
            } else if (!signed && (first == '+' || isMinus(first))) {
                signed = true;
                negative = first != '+';
                from++;
            } else if (!signed && isMinus(last)) {
                signed = true;
                negative = true;
                to--;
            } else if (Character.isSpaceChar(first) || (!priced && isCurrency(first))) {
                priced |= isCurrency(first);
                from++;
            } else if (Character.isSpaceChar(last) || (!priced && isCurrency(last))) {
                priced |= isCurrency(last);
                to--;
            } else {
                return;
            }
        }
    }

    /** Returns where the whole part ends, or -1 if its groups are wrong. Indian groups of two are right. */
    private int wholePart(char mark) {
        char grouping = 0;
        int group = 0;
        int at = from;
        for (; at < to; at++) {
            char c = text.charAt(at);
            if (isDigit(c)) {
                append(c);
                group++;
            } else if (c == mark || !isGrouping(c)) {
                break;
            } else if (grouping == 0
                    ? group >= 1 && group <= 3 && text.charAt(from) != '0'
                    : c == grouping && (group == 3 || (group == 2 && c == ','))) {
                grouping = c;
                group = 0;
            } else {
                return -1;
            }
        }
        punctuated = grouping == ',' || grouping == '.';
        return grouping == 0 || group == 3 ? at : -1;
    }

    private int fraction(int start) {
        int end = start;
        while (end < to && isDigit(text.charAt(end))) {
            end++;
        }
        // Trailing zeros say nothing, and would push a short number out of a long.
        int significantEnd = end;
        while (significantEnd > start && text.charAt(significantEnd - 1) == '0') {
            significantEnd--;
        }
        for (int at = start; at < significantEnd; at++) {
            append(text.charAt(at));
        }
        scale = (fitsLong ? significantEnd : end) - start;
        return end;
    }

    private boolean exponent(int start) {
        if ((text.charAt(start) | 0x20) != 'e' || start + 1 == to) {
            return false;
        }
        char sign = text.charAt(start + 1);
        int digits = start + (sign == '+' || isMinus(sign) ? 2 : 1);
        int exponent = 0;
        for (int at = digits; at < to; at++) {
            exponent = exponent * 10 + text.charAt(at) - '0';
            if (!isDigit(text.charAt(at)) || exponent > MAX_EXPONENT) {
                return false;
            }
        }
        scale += isMinus(sign) ? exponent : -exponent;
        return digits < to;
    }

    private void append(char digit) {
        long next = magnitude * 10 + (digit - '0');
        fitsLong &= magnitude <= ROOM_FOR_A_DIGIT && next >= 0;
        magnitude = next;
    }

    private static boolean isMinus(char c) {
        return c == '-' || c == MINUS_SIGN;
    }

    private static boolean isCurrency(char c) {
        return c == '$' || c == '€' || c == '£' || c == '¥' || c == '₹';
    }

    private static boolean isGrouping(char c) {
        return c == ',' || c == '.' || c == '\'' || c == CURLY_APOSTROPHE || Character.isSpaceChar(c);
    }
}
