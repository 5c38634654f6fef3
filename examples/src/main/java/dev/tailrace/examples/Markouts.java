package dev.tailrace.examples;

import static dev.tailrace.operators.Aggregates.avg;
import static dev.tailrace.operators.Aggregates.count;
import static dev.tailrace.operators.Expressions.col;
import static dev.tailrace.operators.Expressions.decimal;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;

import dev.tailrace.core.job.EventTime;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.feeds.SimulatedMarket;
import dev.tailrace.operators.Expression;
import dev.tailrace.operators.Join;
import dev.tailrace.operators.Pipeline;
import dev.tailrace.operators.Sinks;
import dev.tailrace.operators.TableSink;
import java.math.RoundingMode;
import java.time.Duration;

/**
 * How the mid price moves around a desk's fills, by venue, in basis points in the desk's favour. A venue whose figure falls
 * with the horizon fills the desk just before the price goes against it.
 */
public final class Markouts {
    private Markouts() {}

    static Pipeline pipeline() {
        EventTime time = EventTime.of("ts").delay(ofMillis(50));
        Expression mid = col("quote_bid").plus(col("quote_ask")).times(decimal("0.5"));
        Expression bps = mid.minus(col("price"))
                .times(col("side"))
                .times(10_000)
                .dividedBy(col("price"), 4, RoundingMode.HALF_EVEN);

        Pipeline pipeline = Pipeline.named("markouts");
        pipeline.input("fills", SimulatedMarket.ORDER, time)
                .leftJoin(
                        pipeline.input("quotes", SimulatedMarket.QUOTE, time),
                        Join.asOf("symbol")
                                .prefix("quote_")
                                .tolerance(ofSeconds(5))
                                .horizons(ofSeconds(-1), Duration.ZERO, ofMillis(100), ofSeconds(1), ofMinutes(1)))
                .groupBy("venue", "horizon")
                .aggregate(
                        avg(bps).rounded(2, RoundingMode.HALF_EVEN).as("bps"),
                        count(bps).as("fills"))
                .output("markouts");
        return pipeline;
    }

    static TableSink run(SimulatedMarket market) {
        TableSink markouts = Sinks.table();
        pipeline()
                .run(JobOptions.builder()
                        .source("fills", market.fills())
                        .source("quotes", market.quotes())
                        .sink("markouts", markouts)
                        .build());

        return markouts;
    }

    public static void main(String[] args) {
        run(SimulatedMarket.builder().duration(ofMinutes(5)).build()).snapshot().forEach(System.out::println);
    }
}
