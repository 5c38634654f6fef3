package dev.tailrace.files;

import dev.tailrace.files.CsvSource.Option;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Turns the times of one column, written out or counted from the epoch, into nanoseconds since the epoch. */
final class TimeParser {
    private static final long SECOND = 1_000_000_000;
    private static final long SECONDS_PER_DAY = 86_400;
    /**
     * From 1980 to the last year of a timestamp is less than a factor of 1,000, so a count lands in that span in one
     * unit at most.
     */
    private static final double SECONDS_TO_1980 = 315_532_800;

    private static final double SECONDS_TO_2262 = 9_214_646_400.0;

    private final TimeScanner scanner = new TimeScanner();
    private final NumberParser number = new NumberParser();
    private final ReadOptions options;
    private final Conventions conventions;
    private final ZoneClock zone;
    private boolean unitWasEvident;
    private boolean finerThanNanos;
    private boolean dateAlone;

    TimeParser(ReadOptions options, Conventions conventions) {
        this.options = options;
        this.conventions = conventions;
        zone = new ZoneClock(options.zone(), options.messages());
    }

    long parse(CharSequence text) throws BadValue {
        dateAlone = false;
        if (isNumber(text) && !isCompactDate(text)) {
            TimeUnit unit = options.timeUnit();
            return toNanos(unit != null ? unit : evidentUnit(text));
        }
        if (scanner.scan(text)) {
            dateAlone = scanner.wasDateAlone();
            return written(epochDay());
        }
        if (scanner.scanClock(text)) {
            throw new BadValue("has no date. Join a date column to it, as in 'date+time'.");
        }
        throw new BadValue("is not a time. Write it like 2024-03-15 09:30:01.250, or as a count since 1970.");
    }

    /** Joins a date to a time of day, which with a time unit may be a count since midnight. */
    long parse(CharSequence date, CharSequence time) throws BadValue {
        if (!scanner.scanDate(date)) {
            throw new BadValue("does not start with a date alone. Put the column of dates first, like 2024-03-15.");
        }
        long day = epochDay();
        TimeUnit unit = options.timeUnit();
        if (unit != null && isNumber(time)) {
            long nanos = toNanos(unit);
            if (nanos < 0 || nanos > SECONDS_PER_DAY * SECOND) {
                throw new BadValue("has a count that is not within a day. Check " + name(Option.TIME_UNIT) + ".");
            }
            long local = day * SECONDS_PER_DAY + nanos / SECOND;
            return epochNanos(local - zone.offsetSeconds(local, null), nanos % SECOND);
        }
        if (!scanner.scanClock(time)) {
            throw new BadValue("does not end in a time of day like 09:30:01.250. For a count since midnight, give "
                    + name(Option.TIME_UNIT) + ". If the second column holds the whole time, choose it alone.");
        }
        return written(day);
    }

    boolean unitWasEvident() {
        return unitWasEvident;
    }

    void setUnitWasEvident(boolean evident) {
        unitWasEvident = evident;
    }

    /** Whether the last time had digits below a nanosecond, which were dropped. */
    boolean finerThanNanos() {
        return finerThanNanos;
    }

    /** Whether the last time was a date with no time of day. */
    boolean dateAlone() {
        return dateAlone;
    }

    /** Programs write counts with a point even where prices have a comma, so only a doubtful one follows the file. */
    private boolean isNumber(CharSequence text) throws BadValue {
        if (!number.parse(text, '.')) {
            return number.parse(text, ',');
        }
        if (!number.punctuated()) {
            return true;
        }
        return number.parse(text, ',') ? conventions.parse(text, number) : number.parse(text, '.');
    }

    /** 20240315093001 is a date: as a count it is out of range in every unit. 20240315 could be either. */
    private boolean isCompactDate(CharSequence text) {
        if (options.timeUnit() != null) {
            return false;
        }
        boolean mayBeDate = options.dateOrder() == DateOrder.YMD || (text.length() >= 14 && unitByMagnitude() == null);
        return mayBeDate && isCompactDateInCalendar(text);
    }

    private boolean isCompactDateInCalendar(CharSequence text) {
        return scanner.scan(text)
                && scanner.date().form() == DateScanner.Form.COMPACT
                && scanner.date().epochDay(DateOrder.YMD) != DateScanner.NO_SUCH_DAY;
    }

    private TimeUnit evidentUnit(CharSequence text) throws BadValue {
        TimeUnit unit = unitByMagnitude();
        if (unit != null) {
            unitWasEvident = true;
            return unit;
        }
        String problem = "is not a time from 1980 to 2261 in seconds, milliseconds, microseconds or nanoseconds since"
                + " 1970. Say what it counts with " + name(Option.TIME_UNIT) + "."
                + (isCompactDateInCalendar(text) ? " If it is a date, give " + name(Option.DATE_ORDER) + "." : "");
        throw unitWasEvident ? new BadValue(problem) : BadValue.needingOption(problem);
    }

    private @Nullable TimeUnit unitByMagnitude() {
        double count = number.fitsLong() && number.scale() == 0 ? (double) number.unscaled() : number.toDouble();
        TimeUnit unit = count < 1e10
                ? TimeUnit.SECONDS
                : count < 1e13 ? TimeUnit.MILLISECONDS : count < 1e16 ? TimeUnit.MICROSECONDS : TimeUnit.NANOSECONDS;
        double seconds = count / unit.convert(1, TimeUnit.SECONDS);
        return seconds >= SECONDS_TO_1980 && seconds < SECONDS_TO_2262 ? unit : null;
    }

    private long toNanos(TimeUnit unit) throws BadValue {
        long nanosPerUnit = unit.toNanos(1);
        finerThanNanos = false;
        try {
            if (number.fitsLong() && number.scale() >= 0 && number.scale() <= 9) {
                long divisor = NumberParser.powerOfTen(number.scale());
                if (nanosPerUnit % divisor == 0) {
                    return Math.multiplyExact(number.unscaled(), nanosPerUnit / divisor);
                }
            }
            BigDecimal exact = number.toBigDecimal().multiply(BigDecimal.valueOf(nanosPerUnit));
            BigDecimal whole = exact.setScale(0, RoundingMode.FLOOR);
            finerThanNanos = whole.compareTo(exact) != 0;
            return whole.longValueExact();
        } catch (ArithmeticException e) {
            throw new BadValue("lies outside the years 1678 to 2261 when counted in %s. Check %s."
                    .formatted(unit.name().toLowerCase(Locale.ROOT), name(Option.TIME_UNIT)));
        }
    }

    private long epochDay() throws BadValue {
        DateScanner date = scanner.date();
        DateOrder order = conventions.orderOf(date);
        long day = date.epochDay(order);
        if (day != DateScanner.NO_SUCH_DAY) {
            return day;
        }
        boolean orderMatters = date.form() == DateScanner.Form.YEAR_LAST || date.form() == DateScanner.Form.SHORT_YEAR;
        throw new BadValue(
                orderMatters
                        ? "is not in the calendar when read as %s, like the rest of the file. Correct it, or give %s."
                                .formatted(order.name().toLowerCase(Locale.ROOT), name(Option.DATE_ORDER))
                        : "is not in the calendar. Correct it.");
    }

    private long written(long epochDay) throws BadValue {
        ClockScanner clock = scanner.clock();
        finerThanNanos = clock.finerThanNanos();
        long local = epochDay * SECONDS_PER_DAY + clock.secondOfDay();
        int offset = clock.offsetSeconds() != ClockScanner.NO_OFFSET
                ? clock.offsetSeconds()
                : zone.offsetSeconds(local, clock.zoneName());
        return epochNanos(local - offset, clock.nano());
    }

    private static long epochNanos(long epochSecond, long nano) throws BadValue {
        try {
            return Math.addExact(Math.multiplyExact(epochSecond, SECOND), nano);
        } catch (ArithmeticException e) {
            throw new BadValue("lies outside the years 1678 to 2261, which a timestamp can hold. Correct it.");
        }
    }

    private String name(Option option) {
        return options.messages().name(option);
    }
}
