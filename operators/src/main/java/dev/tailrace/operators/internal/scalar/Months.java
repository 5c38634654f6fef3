package dev.tailrace.operators.internal.scalar;

import static dev.tailrace.operators.internal.scalar.Timestamps.NANOS_PER_SECOND;
import static dev.tailrace.operators.internal.scalar.Timestamps.SECONDS_PER_DAY;

import dev.tailrace.core.row.DataType;
import dev.tailrace.operators.internal.expr.Bound;
import dev.tailrace.operators.internal.expr.Call;
import dev.tailrace.operators.internal.expr.Failures;
import dev.tailrace.operators.internal.math.Dates;

/** Moves and measures timestamps by the months of the calendar, in UTC. */
public final class Months {
    private static final long NANOS_PER_DAY = SECONDS_PER_DAY * NANOS_PER_SECOND;

    /** More than lie between any two timestamps. */
    private static final int TOO_MANY = 12_000;

    private Months() {}

    /** Of a timestamp and a number of months. A day that the new month lacks becomes its last. */
    public static Bound plus(Call call) {
        return call.binary(call.operand(0).type(), (time, months, registers) -> {
            if (months > TOO_MANY || months < -TOO_MANY) {
                throw Failures.overflow(DataType.TIMESTAMP);
            }
            return at(dayAfter(time, (int) months), Math.floorMod(time, NANOS_PER_DAY));
        });
    }

    /** The most months that can be added to the earlier timestamp without passing the later; negative if the first is later. */
    public static Bound between(Call call) {
        return call.binary(DataType.INT64, (from, to, registers) -> from <= to ? whole(from, to) : -whole(to, from));
    }

    /** To the start of a month, a quarter or a year. */
    public static Bound round(Call call, int months, boolean up) {
        return call.unary(call.operand(0).type(), (time, registers) -> {
            int month = month(time) / months * months;
            boolean exact = day(time) == firstDay(month) && time % NANOS_PER_DAY == 0;
            return at(firstDay(up && !exact ? month + months : month), 0);
        });
    }

    private static int whole(long earlier, long later) {
        int months = month(later) - month(earlier);
        int day = dayAfter(earlier, months);
        boolean passes = day > day(later)
                || (day == day(later) && Math.floorMod(earlier, NANOS_PER_DAY) > Math.floorMod(later, NANOS_PER_DAY));
        return passes ? months - 1 : months;
    }

    private static int dayAfter(long time, int months) {
        int month = month(time);
        return Math.min(firstDay(month + months) + day(time) - firstDay(month), firstDay(month + months + 1) - 1);
    }

    private static int day(long time) {
        return (int) Math.floorDiv(time, NANOS_PER_DAY);
    }

    /** Counted from the start of year 0. */
    private static int month(long time) {
        int date = Dates.date(day(time));
        return 12 * Dates.year(date) + Dates.month(date) - 1;
    }

    private static int firstDay(int month) {
        return Dates.epochDay(month / 12, month % 12 + 1, 1);
    }

    private static long at(int day, long nanosOfDay) {
        return Timestamps.of(
                (long) day * SECONDS_PER_DAY + nanosOfDay / NANOS_PER_SECOND, nanosOfDay % NANOS_PER_SECOND);
    }
}
