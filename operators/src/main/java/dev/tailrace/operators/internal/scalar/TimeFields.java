package dev.tailrace.operators.internal.scalar;

import static dev.tailrace.operators.internal.scalar.Timestamps.NANOS_PER_SECOND;
import static dev.tailrace.operators.internal.scalar.Timestamps.SECONDS_PER_DAY;

import dev.tailrace.core.row.DataType;
import dev.tailrace.operators.internal.expr.Bound;
import dev.tailrace.operators.internal.expr.Call;
import dev.tailrace.operators.internal.math.Dates;
import java.time.ZoneId;
import java.time.temporal.ChronoField;

/** Reads the fields of the calendar and the clock from timestamps. */
public final class TimeFields {
    private interface Reader {
        long read(int epochDay, int second, long nanos);
    }

    private static final String CHOICES = "YEAR, MONTH_OF_YEAR, DAY_OF_MONTH, DAY_OF_YEAR, DAY_OF_WEEK, EPOCH_DAY, "
            + "HOUR_OF_DAY, MINUTE_OF_HOUR, MINUTE_OF_DAY, SECOND_OF_MINUTE, SECOND_OF_DAY, MILLI_OF_SECOND, "
            + "MICRO_OF_SECOND, NANO_OF_SECOND, NANO_OF_DAY";

    private TimeFields() {}

    public static Bound extract(Call call, ChronoField field, ZoneId zone) {
        Timestamps.require(call);
        Reader reader = reader(call, field);
        ZoneOffsets offsets = new ZoneOffsets(zone);
        return call.unary(DataType.INT64, (time, registers) -> {
            long local = offsets.localSecond(Math.floorDiv(time, NANOS_PER_SECOND));
            return reader.read(
                    (int) Math.floorDiv(local, SECONDS_PER_DAY),
                    Math.floorMod(local, SECONDS_PER_DAY),
                    Math.floorMod(time, NANOS_PER_SECOND));
        });
    }

    private static Reader reader(Call call, ChronoField field) {
        return switch (field) {
            case YEAR -> (day, second, nanos) -> Dates.year(Dates.date(day));
            case MONTH_OF_YEAR -> (day, second, nanos) -> Dates.month(Dates.date(day));
            case DAY_OF_MONTH -> (day, second, nanos) -> Dates.day(Dates.date(day));
            case DAY_OF_YEAR -> (day, second, nanos) -> day + 1L - Dates.epochDay(Dates.year(Dates.date(day)), 1, 1);
            // 1970 began on a Thursday.
            case DAY_OF_WEEK -> (day, second, nanos) -> Math.floorMod(day + 3, 7) + 1L;
            case EPOCH_DAY -> (day, second, nanos) -> day;
            case HOUR_OF_DAY -> (day, second, nanos) -> second / 3600;
            case MINUTE_OF_HOUR -> (day, second, nanos) -> second / 60 % 60;
            case MINUTE_OF_DAY -> (day, second, nanos) -> second / 60;
            case SECOND_OF_MINUTE -> (day, second, nanos) -> second % 60;
            case SECOND_OF_DAY -> (day, second, nanos) -> second;
            case MILLI_OF_SECOND -> (day, second, nanos) -> nanos / 1_000_000;
            case MICRO_OF_SECOND -> (day, second, nanos) -> nanos / 1_000;
            case NANO_OF_SECOND -> (day, second, nanos) -> nanos;
            case NANO_OF_DAY -> (day, second, nanos) -> second * NANOS_PER_SECOND + nanos;
            default -> throw call.refuse("%s cannot be extracted. Use one of: %s.".formatted(field.name(), CHOICES));
        };
    }
}
