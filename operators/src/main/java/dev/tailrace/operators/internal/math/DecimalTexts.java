package dev.tailrace.operators.internal.math;

import dev.tailrace.core.internal.words.Decimals;
import dev.tailrace.core.internal.words.Texts;
import dev.tailrace.core.internal.words.WordBuffer;
import java.math.RoundingMode;

/** Converts between unscaled decimals and texts of their digits. */
public final class DecimalTexts {
    /** No text is long enough for its digits to make up for an exponent beyond this. */
    private static final long LARGEST_EXPONENT = 1_000_000_000;

    private DecimalTexts() {}

    /** Writes all the digits of the scale, with no exponent, and returns the text word. */
    public static long format(long high, long low, int scale, WordBuffer target, Calculator calculator) {
        byte[] characters = calculator.characters;
        int at = characters.length;
        Natural rest = calculator.first.setMagnitude(high, low);
        for (int digits = 0; digits <= scale || !rest.isZero(); digits++) {
            if (digits == scale && scale > 0) {
                characters[--at] = '.';
            }
            characters[--at] = (byte) ('0' + rest.divide(10));
        }
        if (high < 0) {
            characters[--at] = '-';
        }
        return Texts.append(characters, at, characters.length - at, target);
    }

    /** Whether the text is digits, with an optional sign, point and exponent. */
    public static boolean isNumber(long text, WordBuffer home) {
        int start = afterSign(text, home, 0);
        int point = afterDigits(text, home, start);
        int end = afterFraction(text, home, point);
        if (point == start && end <= point + 1) {
            return false;
        }
        if (Character.toLowerCase(peek(text, home, end)) != 'e') {
            return end == Texts.length(text);
        }
        int exponent = afterSign(text, home, end + 1);
        return exponent < Texts.length(text) && afterDigits(text, home, exponent) == Texts.length(text);
    }

    /** Rounds a text that {@link #isNumber} to a scale, as an operation of the calculator. It may have any length. */
    public static long parse(long text, WordBuffer home, int scale, RoundingMode mode, Calculator calculator) {
        int start = afterSign(text, home, 0);
        int point = afterDigits(text, home, start);
        int end = afterFraction(text, home, point);
        long toKeep = exponent(text, home, end) + (point - start) + scale;
        Natural kept = calculator.first.setMagnitude(0, 0);
        // Rounding needs only the first digit that is dropped, and whether any after it is not zero.
        int firstDropped = 0;
        boolean moreDropped = false;
        for (int at = start; at < end; at++) {
            if (at == point) {
                continue;
            }
            int digit = peek(text, home, at) - '0';
            if (toKeep < 0) {
                moreDropped |= digit != 0;
            } else if (toKeep == 0) {
                firstDropped = digit;
            } else if (kept.multiplyAdd(10, digit).bitLength() > 127) {
                return calculator.tooLarge();
            }
            toKeep--;
        }
        kept.scaleUp((int) Math.min(toKeep, Decimals.WIDE_DIGITS + 1));
        kept.multiplyAdd(100, 10L * firstDropped + (moreDropped ? 1 : 0));
        calculator.second.setMagnitude(0, 100);
        return calculator.divideLoaded(peek(text, home, 0) == '-', mode);
    }

    private static long exponent(long text, WordBuffer home, int marker) {
        long exponent = 0;
        for (int at = afterSign(text, home, marker + 1); at < Texts.length(text); at++) {
            exponent = Math.min(10 * exponent + peek(text, home, at) - '0', LARGEST_EXPONENT);
        }
        return peek(text, home, marker + 1) == '-' ? -exponent : exponent;
    }

    private static int afterSign(long text, WordBuffer home, int at) {
        int character = peek(text, home, at);
        return character == '-' || character == '+' ? at + 1 : at;
    }

    private static int afterFraction(long text, WordBuffer home, int at) {
        return peek(text, home, at) == '.' ? afterDigits(text, home, at + 1) : at;
    }

    private static int afterDigits(long text, WordBuffer home, int from) {
        int at = from;
        while (peek(text, home, at) >= '0' && peek(text, home, at) <= '9') {
            at++;
        }
        return at;
    }

    private static int peek(long text, WordBuffer home, int at) {
        return at < Texts.length(text) ? Texts.byteAt(text, home, at) : -1;
    }
}
