package dev.tailrace.files;

/**
 * Reads a number as programs write it: perhaps a minus, and up to 18 digits with perhaps a decimal mark among them. It
 * declines all else, which is then left to {@link NumberParser}.
 */
final class PlainNumber {
    private static final int MAX_DIGITS = 18;

    private long unscaled;
    private int scale;

    /**
     * @param bytes with eight to spare after {@code to}
     * @param mark the file's decimal mark; until that is known, only whole numbers are read
     */
    boolean parse(byte[] bytes, int from, int to, char mark) {
        boolean negative = bytes[from] == '-';
        int start = negative ? from + 1 : from;
        long marks = EightBytes.equal(EightBytes.at(bytes, start), EightBytes.repeat(mark));
        int wholeEnd = marks == 0 ? to : Math.min(to, start + EightBytes.first(marks));
        long value = EightBytes.digits(bytes, start, wholeEnd);
        scale = 0;
        if (wholeEnd < to) {
            long fraction = EightBytes.digits(bytes, wholeEnd + 1, to);
            if ((value | fraction) < 0 || to - start > MAX_DIGITS + 1 || mark == Conventions.UNKNOWN_MARK) {
                return false;
            }
            scale = to - wholeEnd - 1;
            value = value * NumberParser.powerOfTen(scale) + fraction;
        }
        unscaled = negative ? -value : value;
        return value >= 0;
    }

    long unscaled() {
        return unscaled;
    }

    int scale() {
        return scale;
    }
}
