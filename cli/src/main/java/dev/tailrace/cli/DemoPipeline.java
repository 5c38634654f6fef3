package dev.tailrace.cli;

import static dev.tailrace.operators.Expressions.col;

import dev.tailrace.core.io.Sink;
import dev.tailrace.core.job.EventTime;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.feeds.SimulatedFeed;
import dev.tailrace.operators.Pipeline;
import dev.tailrace.operators.RowStream;
import java.time.Duration;
import java.time.Instant;

/** What the demo runs: a filter on one stage, a ring, and the bars on another. */
final class DemoPipeline {
    static final String INPUT = "trades";
    static final Instant MARKET_OPENS = Instant.parse("2026-01-05T14:30:00Z");
    static final Duration DISORDER = Duration.ofMillis(5);

    private static final int ROUND_LOT = 100;

    private DemoPipeline() {}

    /**
     * @param arrivals takes each trade as it reaches the second stage
     * @param bars takes each one-second bar
     */
    static Job start(Sink arrivals, Sink bars, JobOptions.Builder options) {
        Pipeline pipeline = Pipeline.named("demo");
        RowStream roundLots = pipeline.input(
                        INPUT, SimulatedFeed.SCHEMA, EventTime.of("ts").delay(DISORDER))
                .where(col("qty").ge(ROUND_LOT))
                .named("round lots")
                .onNewThread();
        CommandBars.every(Duration.ofSeconds(1))
                .from(roundLots.groupBy("symbol"))
                .named("one-second bars")
                .orderTiesBy("symbol")
                .output("bars");
        roundLots.output("arrivals");
        return pipeline.start(
                options.sink("bars", bars).sink("arrivals", arrivals).build());
    }
}
