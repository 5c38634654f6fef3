package dev.tailrace.operators.internal.ordered;

import dev.tailrace.core.internal.plan.KeySelector;
import dev.tailrace.core.internal.plan.OperatorContext;
import dev.tailrace.core.internal.plan.Shape;

/** Keeps the first or the last row of each key. */
public record DeduplicateSpec(Pacing pacing, boolean last, boolean byEventTime) implements PacedSpec {
    public static DeduplicateSpec of(Shape input, KeySelector key, boolean last, boolean byArrival, long timeToLive) {
        // The last row so far can be corrected, so it need not wait.
        return new DeduplicateSpec(
                Pacing.of("deduplicate", input, key, byArrival || last, timeToLive), last, input.timed() && !byArrival);
    }

    @Override
    public String kind() {
        return "deduplicate";
    }

    @Override
    public String describe() {
        return "keeps %s, of each %s; %s"
                .formatted(choice(), pacing.key().schema().names(), pacing.retention());
    }

    @Override
    public String skips() {
        return "duplicates";
    }

    @Override
    public String stateLayout() {
        return "keep %s, layout 1, %s".formatted(choice(), pacing.layout());
    }

    @Override
    public Shape result() {
        return pacing.input().withChanges(last, pacing.key().schema().names());
    }

    @Override
    public Step step(OperatorContext context) {
        return last ? new KeepLast(pacing, byEventTime, context) : new KeepFirst(pacing, context);
    }

    private String choice() {
        return "the %s row by %s".formatted(last ? "last" : "first", byEventTime ? "event time" : "arrival");
    }
}
