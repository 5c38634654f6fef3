package dev.tailrace.operators.internal.window;

import dev.tailrace.core.internal.time.Durations;
import dev.tailrace.core.internal.time.Times;
import dev.tailrace.operators.internal.math.Int128;
import java.time.Duration;

/** Arithmetic on evenly spaced times that cannot overflow. */
final class Steps {
    private Steps() {}

    /** {@code count * step + shift}, or the end of time that it lies beyond. */
    static long time(long count, long step, long shift) {
        long product = count * step;
        long low = product + shift;
        long high = Math.multiplyHigh(count, step) + (shift >> 63) + Int128.carry(product, shift, low);
        return Int128.fitsWord(high, low) ? low : high < 0 ? Times.START : Times.END;
    }

    /** The greatest count for which {@link #time} is not after {@code time}. */
    static long count(long time, long step, long shift) {
        return Math.floorDiv(time, step) + Math.floorDiv(Math.floorMod(time, step) - shift, step);
    }

    static String format(long nanos) {
        return Durations.format(Duration.ofNanos(nanos));
    }
}
