package dev.tailrace.cli.stored;

import static dev.tailrace.operators.Aggregates.max;
import static dev.tailrace.operators.Aggregates.sum;
import static dev.tailrace.operators.Expressions.col;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;

import dev.tailrace.operators.Accumulation;
import dev.tailrace.operators.Bars;
import dev.tailrace.operators.Firing;
import dev.tailrace.operators.RowStream;
import dev.tailrace.operators.Trigger;
import dev.tailrace.operators.Windows;
import java.math.BigDecimal;
import java.time.LocalTime;
import java.time.ZoneId;

/** Every kind of window and trigger, and bars. */
final class WindowSteps {
    private WindowSteps() {}

    static void declare(StoredJob job) {
        Windows tumbling = Windows.tumbling(ofSeconds(2));
        Windows sliding = Windows.sliding(ofSeconds(3), ofSeconds(1));
        Windows sessions = Windows.sessions(ofMillis(500));
        Trigger early = Trigger.atWatermark().early(Firing.every(ofMillis(700)));
        RowStream trades = job.market.trades;

        window(job, "tumbling", trades, tumbling);
        window(job, "offset", trades, tumbling.offset(ofMillis(300)));
        window(job, "staggered", trades, tumbling.staggered());
        window(job, "by_clock", trades, tumbling.inProcessingTime());
        window(job, "sliding", trades, sliding);
        window(job, "cumulating", trades, Windows.cumulating(ofSeconds(5), ofSeconds(1)));
        window(job, "days", trades, Windows.days(ZoneId.of("America/New_York"), LocalTime.of(5, 30)));
        window(job, "global", trades, Windows.global().trigger(Trigger.repeatedly(Firing.everyRows(4))));
        window(job, "count", trades, Windows.count(7));
        window(job, "volume", trades, Windows.volume(col("qty"), BigDecimal.valueOf(40)));
        window(job, "sessions", trades, sessions);
        window(job, "own_gaps", trades, Windows.sessions(col("qty").times(100_000_000), ofSeconds(1)));

        window(job, "revised", trades, tumbling.allowLateness(ofSeconds(2)).withPaneColumns());
        window(job, "never_expiring", trades, tumbling.neverExpire());
        window(job, "early_sliding", trades, sliding.trigger(early).allowLateness(ofSeconds(1)));
        window(job, "early_sessions", trades, sessions.trigger(early).allowLateness(ofSeconds(2)));
        window(job, "discarding", trades, tumbling.trigger(early).accumulation(Accumulation.DISCARDING));
        window(
                job,
                "accumulating",
                trades,
                sliding.trigger(Trigger.atWatermark().early(Firing.everyRows(3)).late(Firing.after(ofMillis(400))))
                        .allowLateness(ofSeconds(2))
                        .accumulation(Accumulation.ACCUMULATING));
        window(job, "of_updates", job.market.orders, tumbling.allowLateness(ofSeconds(2)));
        window(job, "sliding_updates", job.market.orders, sliding);

        RowStream filled = Bars.every(ofMillis(200))
                .allowLateness(ofSeconds(2))
                .fillGaps(ofSeconds(2))
                .withTurnover()
                .from(trades.groupBy("symbol"));
        job.output("filled_bars", filled);
        job.output("rolled_up", Bars.every(ofSeconds(2)).named("minutes").rollUp(filled.groupBy("symbol")));
        job.output(
                "final_bars", Bars.every(ofMillis(300)).fillGaps(ofSeconds(2)).from(trades.groupBy("venue")));
    }

    private static void window(StoredJob job, String name, RowStream rows, Windows windows) {
        job.output(
                name,
                rows.groupBy("symbol").window(windows).aggregate(sum("qty").as(name), max("price")));
    }
}
