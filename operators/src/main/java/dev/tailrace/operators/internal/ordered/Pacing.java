package dev.tailrace.operators.internal.ordered;

import dev.tailrace.core.internal.plan.KeySelector;
import dev.tailrace.core.internal.plan.Shape;
import dev.tailrace.core.internal.time.Durations;
import dev.tailrace.core.internal.time.Times;
import dev.tailrace.operators.internal.steps.Checks;
import java.time.Duration;
import java.util.List;

/**
 * In what order a step takes rows, and how long it remembers a quiet key.
 *
 * @param waits whether rows wait for the watermark, to be taken in order of event time
 * @param timeToLive in nanoseconds, or {@link Times#END}
 */
public record Pacing(Shape input, KeySelector key, boolean waits, long timeToLive) {
    public static Pacing of(String operator, Shape input, KeySelector key, boolean byArrival, long timeToLive) {
        Checks.appendOnly(operator, input);
        return new Pacing(input, key, input.timed() && !byArrival, timeToLive);
    }

    public boolean forgets() {
        return timeToLive != Times.END;
    }

    public List<Shape> outputs(Shape result) {
        return waits ? List.of(result, input) : List.of(result);
    }

    public int latePort() {
        return waits ? Ordering.LATE_ROWS : -1;
    }

    public String order() {
        return waits ? "in event-time order" : "in order of arrival";
    }

    public String retention() {
        return forgets()
                ? "a key is forgotten after %s of %s time with no row"
                        .formatted(
                                Durations.format(Duration.ofNanos(timeToLive)), input.timed() ? "event" : "processing")
                : "its state has no bound: no key is ever forgotten";
    }

    public String layout() {
        return "%s, %s, time to live %s, by %s, of %s"
                .formatted(order(), input.timed() ? "timed" : "untimed", timeToLive, key.schema(), input.schema());
    }
}
