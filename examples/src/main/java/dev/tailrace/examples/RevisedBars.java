package dev.tailrace.examples;

import dev.tailrace.core.job.EventTime;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.feeds.SimulatedMarket;
import dev.tailrace.operators.Bars;
import dev.tailrace.operators.Pipeline;
import dev.tailrace.operators.RowStream;
import dev.tailrace.operators.Sinks;
import java.time.Duration;

/** Live one-second bars, which late, corrected and cancelled trades revise for ten seconds. */
public final class RevisedBars {
    private RevisedBars() {}

    static Pipeline pipeline() {
        Pipeline pipeline = Pipeline.named("revised-bars");
        RowStream trades = pipeline.input(
                        "trades", SimulatedMarket.TRADE, EventTime.of("ts").delay(Duration.ofMillis(50)))
                .upsertBy("id") // The same id again corrects a trade, and a delete cancels it.
                .retain(Duration.ofSeconds(12));
        Bars.every(Duration.ofSeconds(1))
                .allowLateness(Duration.ofSeconds(10))
                .fillGaps(Duration.ofMinutes(1))
                .from(trades.groupBy("symbol"))
                .output("bars");
        return pipeline;
    }

    public static void main(String[] args) {
        SimulatedMarket market = SimulatedMarket.builder()
                .duration(Duration.ofSeconds(10))
                .live()
                .build();
        pipeline()
                .run(JobOptions.builder()
                        .source("trades", market.trades())
                        .sink("bars", Sinks.console())
                        .build());
    }
}
