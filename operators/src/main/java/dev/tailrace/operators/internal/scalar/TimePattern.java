package dev.tailrace.operators.internal.scalar;

import static dev.tailrace.operators.internal.scalar.Timestamps.NANOS_PER_SECOND;
import static dev.tailrace.operators.internal.scalar.Timestamps.SECONDS_PER_DAY;

import dev.tailrace.core.internal.words.Decimals;
import dev.tailrace.core.internal.words.Texts;
import dev.tailrace.core.internal.words.WordBuffer;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.DataType;
import dev.tailrace.operators.internal.expr.Bound;
import dev.tailrace.operators.internal.expr.Call;
import dev.tailrace.operators.internal.expr.Registers;
import dev.tailrace.operators.internal.math.Dates;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;

/** Writes and reads timestamps in UTC by the numeric letters of {@link java.time.format.DateTimeFormatter}. */
public final class TimePattern {
    private static final Pattern FIELD = Pattern.compile("yyyy|yy|MM?|dd?|HH?|mm?|ss?|S{1,9}");

    /** A run of one letter, or with no width a byte that stands for itself. */
    private record Part(int symbol, int width) {}

    private final Part[] parts;

    public TimePattern(String pattern) {
        List<Part> found = new ArrayList<>();
        byte[] bytes = pattern.getBytes(StandardCharsets.UTF_8);
        boolean quoted = false;
        int at = 0;
        while (at < bytes.length) {
            int symbol = bytes[at] & 0xFF;
            int run = 1;
            while (at + run < bytes.length && bytes[at + run] == bytes[at]) {
                run++;
            }
            if (symbol == '\'') {
                found.addAll(Collections.nCopies(run / 2, new Part(symbol, 0)));
                quoted ^= run % 2 == 1;
            } else if (quoted || symbol > 'z' || !Character.isLetter(symbol)) {
                found.addAll(Collections.nCopies(run, new Part(symbol, 0)));
            } else {
                found.add(field(pattern, Character.toString(symbol).repeat(run)));
            }
            at += run;
        }
        if (quoted) {
            throw new IllegalArgumentException("The pattern '%s' has a quote that is not closed.".formatted(pattern));
        }
        parts = found.toArray(Part[]::new);
    }

    public Bound format(Call call) {
        return call.unary(DataType.STRING, (time, registers) -> write(time, registers.texts));
    }

    /** A text that does not fit gives NULL. Fields that the pattern lacks are those of the start of 1970. */
    public Bound parse(Call call) {
        return call.unary(DataType.TIMESTAMP.nullable(), this::read);
    }

    private static Part field(String pattern, String letters) {
        if (!FIELD.matcher(letters).matches()) {
            throw new IllegalArgumentException(
                    "In the pattern '%s', %s is not supported. Use yyyy, yy, MM, dd, HH, mm, ss and S to SSSSSSSSS, and quote other letters."
                            .formatted(pattern, letters));
        }
        return new Part(letters.charAt(0), letters.length());
    }

    private long write(long time, WordBuffer target) {
        long epochSecond = Math.floorDiv(time, NANOS_PER_SECOND);
        int date = Dates.date((int) Math.floorDiv(epochSecond, SECONDS_PER_DAY));
        int second = Math.floorMod(epochSecond, SECONDS_PER_DAY);
        int start = Words.length(target);
        int written = 0;
        for (Part part : parts) {
            if (part.width == 0) {
                Texts.putByte(target, start, written++, part.symbol);
                continue;
            }
            long value = switch (part.symbol) {
                case 'y' -> Dates.year(date);
                case 'M' -> Dates.month(date);
                case 'd' -> Dates.day(date);
                case 'H' -> second / 3600;
                case 'm' -> second / 60 % 60;
                case 's' -> second % 60;
                default -> Math.floorMod(time, NANOS_PER_SECOND) / Decimals.power(9 - part.width);
            };
            for (int digit = Math.max(part.width, value > 9 ? 2 : 1) - 1; digit >= 0; digit--) {
                Texts.putByte(target, start, written++, '0' + (int) (value / Decimals.power(digit) % 10));
            }
        }
        return Texts.seal(target, start, written);
    }

    private long read(long text, Registers registers) {
        int year = 1970;
        int month = 1;
        int day = 1;
        int second = 0;
        long nanos = 0;
        int at = 0;
        int end = Texts.length(text);
        boolean fits = true;
        for (Part part : parts) {
            if (part.width == 0) {
                fits &= at < end && Texts.byteAt(text, registers.texts, at) == part.symbol;
                at++;
                continue;
            }
            int most = part.symbol == 'S' ? part.width : Math.max(2, part.width);
            int value = 0;
            int digits = 0;
            for (; digits < most && at < end && Character.isDigit(Texts.byteAt(text, registers.texts, at)); digits++) {
                value = 10 * value + Texts.byteAt(text, registers.texts, at++) - '0';
            }
            fits &= digits >= part.width;
            switch (part.symbol) {
                case 'y' -> year = part.width == 2 ? 2000 + value : value;
                case 'M' -> month = value;
                case 'd' -> day = value;
                case 'S' -> nanos = value * Decimals.power(9 - part.width);
                default -> {
                    fits &= value < (part.symbol == 'H' ? 24 : 60);
                    second += value * (part.symbol == 'H' ? 3600 : part.symbol == 'm' ? 60 : 1);
                }
            }
        }
        int epochDay = Dates.epochDay(year, month, day);
        // A day that its month does not have comes back as one of another month.
        registers.isNull = !fits || at != end || Dates.month(Dates.date(epochDay)) != month;
        return registers.isNull ? 0 : Timestamps.of((long) epochDay * SECONDS_PER_DAY + second, nanos);
    }
}
