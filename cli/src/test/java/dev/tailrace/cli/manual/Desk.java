package dev.tailrace.cli.manual;

import static dev.tailrace.operators.Aggregates.sum;
import static java.time.Duration.ofMinutes;

import dev.tailrace.core.job.EventTime;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.Pipeline;
import dev.tailrace.operators.Windows;
import java.math.BigDecimal;
import java.time.Instant;

/** What the pages take for granted: a pipeline with trades in it. */
final class Desk {
    static final long SECOND = 1_000_000_000;
    static final long MINUTE = 60 * SECOND;
    static final EventTime TIME = EventTime.of("ts");
    static final Schema TRADE = Schema.builder()
            .timestamp("ts")
            .string("symbol")
            .decimal("price", 2)
            .int64("qty")
            .build();
    static final String TRADES_CSV = "ts,symbol,price,qty\n2024-03-15T09:30:00Z,A,10.00,100\n";

    private Desk() {}

    /** Sums the input {@code trades} by symbol and minute, into the output {@code bars}. */
    static Pipeline barsPipeline() {
        Pipeline pipeline = Pipeline.named("bars");
        pipeline.input("trades", TRADE, TIME)
                .groupBy("symbol")
                .window(Windows.tumbling(ofMinutes(1)))
                .aggregate(sum("qty").as("volume"))
                .select("symbol", "volume")
                .output("bars");
        return pipeline;
    }

    /** Publishes 100 of {@code A} to the input {@code trades}, and ends the job. */
    static void tradeAndFinish(Job job) {
        job.publisher("trades").publish(new Trade(Instant.EPOCH, "A", BigDecimal.TEN, 100));
        job.finish();
    }

    record Trade(Instant ts, String symbol, BigDecimal price, long qty) {}
}
