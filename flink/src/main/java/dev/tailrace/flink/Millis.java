package dev.tailrace.flink;

import dev.tailrace.core.internal.time.Times;

/** Our watermark is in nanoseconds, and says that no row is earlier. Flink's is in milliseconds, and says that none is at or before. */
final class Millis {
    private static final long NANOS = 1_000_000;

    private Millis() {}

    static long timestamp(long epochNanos) {
        return Math.floorDiv(epochNanos, NANOS);
    }

    static long toFlink(long watermark) {
        return watermark == Times.START || watermark == Times.END ? watermark : timestamp(watermark) - 1;
    }

    static long fromFlink(long watermark) {
        if (watermark >= Times.END / NANOS) {
            return watermark == Long.MAX_VALUE ? Times.END : Times.END - 1;
        }
        return watermark < Times.START / NANOS ? Times.START : (watermark + 1) * NANOS;
    }
}
