package dev.tailrace.core.internal.time;

import java.util.function.LongSupplier;

/** The wall clock in nanoseconds since the epoch, to the millisecond. {@code Instant.now()} is finer, but allocates. */
public final class SystemClock implements LongSupplier {
    @Override
    public long getAsLong() {
        return System.currentTimeMillis() * 1_000_000;
    }
}
