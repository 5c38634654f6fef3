package dev.tailrace.feeds;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.TimestampField;
import dev.tailrace.operators.Pipeline;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class SimulatedFeedTest {
    private static final TimestampField TS = SimulatedFeed.SCHEMA.timestampField("ts");

    @Test
    void theSeedAloneDecidesTheTrades() {
        assertThat(tradesOf(SimulatedFeed.builder().seed(7).trades(100)))
                .isEqualTo(tradesOf(SimulatedFeed.builder().seed(7).trades(100)))
                .isNotEqualTo(tradesOf(SimulatedFeed.builder().seed(8).trades(100)));
    }

    @Property(tries = 20, seed = "1")
    void tradesKeepTheRateAndAreOutOfOrderByNoMoreThanTheDisorder(@ForAll long seed) {
        List<Row> trades = tradesOf(SimulatedFeed.builder()
                .seed(seed)
                .start(Instant.EPOCH)
                .tradesPerSecond(1000)
                .disorder(ofMillis(10))
                .trades(2001));

        long latest = 0;
        long furthestBehind = 0;
        for (Row trade : trades) {
            latest = Math.max(latest, trade.get(TS));
            furthestBehind = Math.max(furthestBehind, latest - trade.get(TS));
        }
        assertThat(Duration.ofNanos(furthestBehind)).isBetween(ofMillis(5), ofMillis(10));
        assertThat(Duration.ofNanos(latest)).isBetween(ofMillis(1990), ofMillis(2000));
    }

    @Test
    void asASourceItGivesTheSameTradesAndEnds() {
        SimulatedFeed.Builder feed =
                SimulatedFeed.builder().symbols("A", "a rather long symbol").trades(1000);
        List<Row> received = new ArrayList<>();
        Pipeline pipeline = Pipeline.named("feed");
        pipeline.input("trades", SimulatedFeed.SCHEMA).to((row, context) -> received.add(row.copy()));

        pipeline.run(JobOptions.builder().source("trades", feed.build()).build());

        assertThat(received).hasSize(1000).isEqualTo(tradesOf(feed));
    }

    @Test
    void makingTradesAllocatesNothing() {
        ThreadMXBean memory = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);
        SimulatedFeed feed = SimulatedFeed.builder().build();
        RowBuilder row = feed.next(SimulatedFeed.SCHEMA.newRow());
        int trades = 1_000_000;

        long before = memory.getCurrentThreadAllocatedBytes();
        for (int i = 0; i < trades; i++) {
            feed.next(row.clear());
        }

        assertThat((double) (memory.getCurrentThreadAllocatedBytes() - before) / trades)
                .isLessThan(0.05);
    }

    private static List<Row> tradesOf(SimulatedFeed.Builder options) {
        SimulatedFeed feed = options.build();
        List<Row> trades = new ArrayList<>();
        while (feed.hasNext()) {
            trades.add(feed.next(SimulatedFeed.SCHEMA.newRow()).copy());
        }
        return trades;
    }
}
