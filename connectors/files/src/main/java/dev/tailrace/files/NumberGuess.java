package dev.tailrace.files;

import dev.tailrace.core.row.DataType;
import java.math.BigDecimal;

/** The exact type that holds all of a column's values, when they are read with one decimal mark. */
final class NumberGuess {
    private static final int NARROW_DIGITS = 18;
    private static final int WIDE_DIGITS = 38;

    private final NumberParser number = new NumberParser();
    private final char mark;
    private boolean possible = true;
    private boolean allLongs = true;
    private boolean punctuated;
    private int wholeDigits;
    private int scale;
    private int writtenScale;

    NumberGuess(char mark) {
        this.mark = mark;
    }

    void see(String text) {
        possible = possible && !looksLikeACode(text) && number.parse(text, mark);
        if (possible) {
            BigDecimal value = number.toBigDecimal();
            int fraction = fractionDigits(text);
            punctuated |= number.punctuated();
            allLongs &= number.fitsLong() && number.scale() == 0 && text.indexOf(mark) < 0;
            wholeDigits = Math.max(wholeDigits, value.signum() == 0 ? 0 : value.precision() - value.scale());
            scale = Math.max(scale, value.stripTrailingZeros().scale());
            writtenScale = Math.max(writtenScale, fraction);
        }
    }

    /** Whether every value is a number with this mark. */
    boolean possible() {
        return possible;
    }

    /** Whether the choice of mark matters to some value. */
    boolean punctuated() {
        return punctuated;
    }

    /** Text, if no number can hold every digit. */
    DataType type() {
        if (!possible || wholeDigits + scale > WIDE_DIGITS) {
            return DataType.STRING;
        }
        if (allLongs) {
            return DataType.INT64;
        }
        // Trailing zeros show how fine the writer's values may get.
        int places = Math.min(Math.max(scale, writtenScale), WIDE_DIGITS - wholeDigits);
        return DataType.decimal(wholeDigits + places <= NARROW_DIGITS ? NARROW_DIGITS : WIDE_DIGITS, places);
    }

    private int fractionDigits(String text) {
        int first = text.indexOf(mark) + 1;
        int end = first;
        while (first > 0 && end < text.length() && NumberParser.isDigit(text.charAt(end))) {
            end++;
        }
        return end - first;
    }

    /** As numbers, 007, +4420, $5 and the CUSIP 38259E10 would lose something. */
    private static boolean looksLikeACode(String text) {
        boolean leadingZero = text.length() > 1 && text.charAt(0) == '0' && NumberParser.isDigit(text.charAt(1));
        boolean lettered =
                text.chars().anyMatch(c -> c == 'e' || c == 'E') && text.chars().allMatch(Character::isLetterOrDigit);
        return leadingZero
                || lettered
                || text.startsWith("+")
                || text.chars()
                        .anyMatch(c -> c == '(' || c == ' ' || Character.getType(c) == Character.CURRENCY_SYMBOL);
    }
}
