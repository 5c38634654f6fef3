package dev.tailrace.operators.internal.scalar;

import dev.tailrace.core.internal.time.Durations;
import dev.tailrace.core.internal.words.Decimals;
import dev.tailrace.core.row.DataType;
import dev.tailrace.operators.internal.expr.Bound;
import dev.tailrace.operators.internal.expr.Call;
import dev.tailrace.operators.internal.expr.Failures;
import dev.tailrace.operators.internal.expr.Types;
import java.math.RoundingMode;
import java.time.Duration;

/** Moves timestamps. */
public final class Timestamps {
    static final long NANOS_PER_SECOND = 1_000_000_000;
    static final int SECONDS_PER_DAY = 86_400;

    private Timestamps() {}

    /** The nanoseconds of a duration that may be negative. */
    public static long nanos(Duration duration) {
        long nanos = Durations.notNegative("The size of the duration", duration.abs())
                .toNanos();
        return duration.isNegative() ? -nanos : nanos;
    }

    public static Bound shift(Call call, long nanos) {
        require(call);
        return call.unary(fineEnough(call, nanos), (time, registers) -> add(time, nanos));
    }

    public static Bound floor(Call call, long nanos) {
        require(call);
        return call.unary(fineEnough(call, nanos), (time, registers) -> add(time, -Math.floorMod(time, nanos)));
    }

    static void require(Call call) {
        call.require(Types::isTimestamp, "a timestamp", "Use cast(DataType.TIMESTAMP) on nanoseconds or a string.");
    }

    /** Converts nanoseconds, as a timestamp or an integer, to a timestamp of some precision. */
    static Bound round(Call call, DataType target, RoundingMode mode) {
        long unit = Decimals.power(9 - target.precision());
        DataType source = call.operand(0).type();
        if (unit == 1 || (Types.isTimestamp(source) && source.precision() <= target.precision())) {
            return call.unary(target, (time, registers) -> time);
        }
        Range range = Range.of(target);
        return call.unary(target, (time, registers) -> {
            long units = registers.calculator.divide(time >> 63, time, 0, unit, 0, mode);
            return range.accept(registers.calculator.multiply(units >> 63, units, 0, unit), registers);
        });
    }

    /** The timestamp of a second since the epoch and the nanoseconds after it. */
    static long of(long epochSecond, long nanos) {
        // Borrowing a second before 1970 keeps the product in range down to the very first timestamp.
        long borrow = epochSecond < 0 ? 1 : 0;
        if (Math.abs(epochSecond + borrow) > Long.MAX_VALUE / NANOS_PER_SECOND) {
            throw Failures.overflow(DataType.TIMESTAMP);
        }
        return add((epochSecond + borrow) * NANOS_PER_SECOND, nanos - borrow * NANOS_PER_SECOND);
    }

    /** The fewest digits after the second that hold this many nanoseconds. */
    public static int precisionOf(long nanos) {
        int precision = 0;
        while (nanos % Decimals.power(9 - precision) != 0) {
            precision++;
        }
        return precision;
    }

    private static DataType fineEnough(Call call, long nanos) {
        return DataType.timestamp(Math.max(call.operand(0).type().precision(), precisionOf(nanos)));
    }

    private static long add(long time, long nanos) {
        try {
            return Math.addExact(time, nanos);
        } catch (ArithmeticException e) {
            throw Failures.overflow(DataType.TIMESTAMP);
        }
    }
}
