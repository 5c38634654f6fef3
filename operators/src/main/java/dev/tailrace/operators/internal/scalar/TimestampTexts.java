package dev.tailrace.operators.internal.scalar;

import static dev.tailrace.operators.internal.scalar.Timestamps.NANOS_PER_SECOND;
import static dev.tailrace.operators.internal.scalar.Timestamps.SECONDS_PER_DAY;

import dev.tailrace.core.internal.words.Decimals;
import dev.tailrace.core.internal.words.Texts;
import dev.tailrace.core.internal.words.WordBuffer;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.operators.internal.expr.Failures;
import dev.tailrace.operators.internal.math.Dates;

/**
 * Converts between timestamps and ISO 8601 texts, whose parts lie at fixed places:
 *
 * <pre>
 * 2024-03-08T14:30:05.250+01:00
 * 0    5  8  11 14 17 20
 * </pre>
 */
final class TimestampTexts {
    private static final int DATE_END = 10;
    private static final int MINUTE_END = 16;
    private static final int SECOND_END = 19;

    private TimestampTexts() {}

    /** In UTC, with {@code precision} digits after the second. */
    static long format(long time, int precision, WordBuffer target) {
        long epochSecond = Math.floorDiv(time, NANOS_PER_SECOND);
        int date = Dates.date((int) Math.floorDiv(epochSecond, SECONDS_PER_DAY));
        int second = Math.floorMod(epochSecond, SECONDS_PER_DAY);
        long fraction = Math.floorMod(time, NANOS_PER_SECOND) / Decimals.power(9 - precision);
        int start = Words.length(target);
        int at = put(target, start, 0, Dates.year(date), 4, '-');
        at = put(target, start, at, Dates.month(date), 2, '-');
        at = put(target, start, at, Dates.day(date), 2, 'T');
        at = put(target, start, at, second / 3600, 2, ':');
        at = put(target, start, at, second / 60 % 60, 2, ':');
        at = put(target, start, at, second % 60, 2, precision == 0 ? 'Z' : '.');
        return Texts.seal(target, start, precision == 0 ? at : put(target, start, at, fraction, precision, 'Z'));
    }

    /** Takes a date, then optionally a time after a T or a space, and then an offset; without one it is UTC. */
    static long parse(long text, WordBuffer home) {
        long second = (long) parseDate(text, home) * SECONDS_PER_DAY;
        if (Texts.length(text) == DATE_END) {
            return Timestamps.of(second, 0);
        }
        expect(is(text, home, DATE_END, 'T') || is(text, home, DATE_END, ' '), text, home);
        second += hoursAndMinutes(text, home, DATE_END + 1, 23);
        int at = MINUTE_END;
        if (is(text, home, at, ':')) {
            second += number(text, home, at + 1, 2, 59);
            at = SECOND_END;
        }
        long nanos = 0;
        if (at == SECOND_END && is(text, home, at, '.')) {
            int digits = 1;
            while (digits < 9 && isDigit(text, home, at + 1 + digits)) {
                digits++;
            }
            nanos = number(text, home, at + 1, digits, Integer.MAX_VALUE) * Decimals.power(9 - digits);
            at += 1 + digits;
        }
        return Timestamps.of(second - parseOffset(text, home, at), nanos);
    }

    private static int parseDate(long text, WordBuffer home) {
        expect(is(text, home, 4, '-') && is(text, home, 7, '-'), text, home);
        int month = number(text, home, 5, 2, 12);
        int day = number(text, home, 8, 2, 31);
        int epochDay = Dates.epochDay(number(text, home, 0, 4, 9999), month, day);
        // A day that its month does not have comes back as one of another month.
        expect(Dates.month(Dates.date(epochDay)) == month, text, home);
        return epochDay;
    }

    private static int parseOffset(long text, WordBuffer home, int at) {
        int rest = Texts.length(text) - at;
        if (rest == 0 || (rest == 1 && is(text, home, at, 'Z'))) {
            return 0;
        }
        boolean west = is(text, home, at, '-');
        expect(rest == 6 && (west || is(text, home, at, '+')), text, home);
        int seconds = hoursAndMinutes(text, home, at + 1, 18);
        return west ? -seconds : seconds;
    }

    private static int hoursAndMinutes(long text, WordBuffer home, int at, int mostHours) {
        expect(is(text, home, at + 2, ':'), text, home);
        return number(text, home, at, 2, mostHours) * 3600 + number(text, home, at + 3, 2, 59) * 60;
    }

    private static int number(long text, WordBuffer home, int from, int digits, int most) {
        int value = 0;
        for (int at = from; at < from + digits; at++) {
            expect(isDigit(text, home, at), text, home);
            value = 10 * value + Texts.byteAt(text, home, at) - '0';
        }
        expect(value <= most, text, home);
        return value;
    }

    private static boolean is(long text, WordBuffer home, int at, char character) {
        return at < Texts.length(text) && Texts.byteAt(text, home, at) == character;
    }

    private static boolean isDigit(long text, WordBuffer home, int at) {
        return at < Texts.length(text) && Character.isDigit(Texts.byteAt(text, home, at));
    }

    private static void expect(boolean holds, long text, WordBuffer home) {
        if (!holds) {
            throw Failures.unreadable(text, home, "a timestamp", "2024-03-08T14:30:05.250Z");
        }
    }

    private static int put(WordBuffer target, int start, int at, long value, int digits, char following) {
        for (int i = 0; i < digits; i++) {
            Texts.putByte(target, start, at + i, '0' + (int) (value / Decimals.power(digits - 1 - i) % 10));
        }
        Texts.putByte(target, start, at + digits, following);
        return at + digits + 1;
    }
}
