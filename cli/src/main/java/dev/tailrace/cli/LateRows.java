package dev.tailrace.cli;

import dev.tailrace.core.io.Sink;
import dev.tailrace.core.io.SinkContext;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.TimestampField;
import java.time.Duration;
import java.util.Optional;

/**
 * Counts the rows that came after their bar had closed, and works out the delay that would have kept them all.
 *
 * <p>Threading: ask for the report once the job has ended.
 */
final class LateRows implements Sink {
    private final TimestampField time;
    private final long windowNanos;
    private final Duration delay;
    private long count;
    /** The furthest that the watermark has been past the end of a late row's window. */
    private long overshootNanos;

    LateRows(TimestampField time, Duration window, Duration delay) {
        this.time = time;
        this.windowNanos = window.toNanos();
        this.delay = delay;
    }

    @Override
    public void write(Row row, SinkContext context) {
        long windowEnd = (Math.floorDiv(row.get(time), windowNanos) + 1) * windowNanos;
        overshootNanos = Math.max(overshootNanos, context.watermark() - windowEnd);
        count++;
    }

    /** @param total the late rows of the whole job, with those before the checkpoint that it resumed from */
    Optional<String> report(long total) {
        if (total == 0) {
            return Optional.empty();
        }
        String leftOut = "%d late %s left out with a delay of %s"
                .formatted(total, total == 1 ? "row was" : "rows were", DurationText.format(delay));
        if (count == 0) {
            return Optional.of(leftOut + ", before this run.");
        }
        // A window closes when the watermark reaches its end, so the delay has to be longer still.
        Duration enough = DurationText.roundAbove(delay.toNanos() + overshootNanos);
        String kept = total > count ? "the %d that this run met".formatted(count) : count == 1 ? "it" : "them";
        return Optional.of("%s. --delay %s would have kept %s.".formatted(leftOut, DurationText.format(enough), kept));
    }
}
