package dev.tailrace.flink;

import static dev.tailrace.operators.Aggregates.count;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.flink.api.connector.source.lib.NumberSequenceSource;
import org.apache.flink.api.connector.source.util.ratelimit.RateLimiter;
import org.apache.flink.api.connector.source.util.ratelimit.RateLimiterStrategy;

/** Lets each reader of a source give some rows, and the rest once it is opened. The task takes checkpoints meanwhile. */
final class Gate implements RateLimiterStrategy<NumberSequenceSource.NumberSequenceSplit> {
    private static final long serialVersionUID = 1;

    private final Shared<CompletableFuture<Void>> opening = new Shared<>(new CompletableFuture<>());
    private final Shared<AtomicInteger> waiting = new Shared<>(new AtomicInteger());
    private final long rows;

    Gate(long rows) {
        this.rows = rows;
    }

    int waiting() {
        return waiting.get().get();
    }

    void open() {
        opening.get().complete(null);
    }

    @Override
    public RateLimiter<NumberSequenceSource.NumberSequenceSplit> createRateLimiter(int parallelism) {
        AtomicLong given = new AtomicLong();
        return permits -> {
            long count = given.incrementAndGet();
            if (count == rows + 1) {
                waiting.get().incrementAndGet();
            }
            return count <= rows ? CompletableFuture.completedFuture(null) : opening.get();
        };
    }
}
