package dev.tailrace.operators;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.core.job.EventTime;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.test.TestJob;
import dev.tailrace.operators.test.TestRow;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** Bars of trades with holes in them, of days that change length, and of runs. */
class BarEdgesTest {
    private static final Schema TRADE = Schema.builder()
            .timestamp("ts")
            .string("symbol")
            .string("venue")
            .int64("price")
            .nullable()
            .int64("qty")
            .nullable()
            .build();

    private record Tick(long ts, String symbol, long price, long qty) {}

    private final Pipeline pipeline = Pipeline.named("bars");
    private final RowStream trades =
            pipeline.input("trades", TRADE, EventTime.of("ts").delay(Duration.ofNanos(5)));

    private static Bars every(long nanos) {
        return Bars.every(Duration.ofNanos(nanos));
    }

    @Test
    void aTradeWithNoPriceHasNoWeightInARolledUpVwap() {
        RowStream shortest =
                every(10).fillGaps(Duration.ofNanos(10)).withTurnover().from(trades.groupBy("symbol"));
        RowStream middle = every(30).withTurnover().named("middle").rollUp(shortest.groupBy("symbol"));
        shortest.select("window_start", "priced_volume").output("shortest");
        every(60)
                .named("longest")
                .rollUp(middle.groupBy("symbol"))
                .select("open", "close", "volume", "vwap", "trades")
                .output("rolled");
        every(60)
                .named("plain")
                .from(trades.groupBy("symbol"))
                .select("open", "close", "volume", "vwap", "trades")
                .output("direct");
        try (TestJob job = TestJob.of(pipeline).restoringAfterEveryStep()) {
            job.publish("trades", 1, "A", "X", null, 100)
                    .publish("trades", 11, "A", "X", 10, 1)
                    .publish("trades", 12, "A", "X", null, 50)
                    .publish("trades", 31, "A", "X", 20, 3)
                    .publish("trades", 41, "A", "X", 30, null)
                    .finish()
                    .expect("direct", TestRow.row(10, 30, 154, "17.5", 5))
                    .expect("rolled", TestRow.row(10, 30, 154, "17.5", 5))
                    .expect(
                            "shortest",
                            TestRow.row(0, null),
                            TestRow.row(10, 1),
                            TestRow.row(20, 0),
                            TestRow.row(30, 3),
                            TestRow.row(40, null));
        }
    }

    @Test
    void barsOfSeveralKeysAreNotRolledIntoOne() {
        RowStream byVenue = every(10).withTurnover().from(trades.groupBy("symbol", "venue"));
        assertThatThrownBy(() -> every(60).rollUp(byVenue.groupBy("symbol")))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("[symbol, venue]")
                .hasMessageContaining("open and close");
        assertThat(every(60).rollUp(byVenue.groupBy("venue", "symbol")).schema().names())
                .startsWith("venue", "symbol");
    }

    @Test
    void barsOfFloatsAreNotRolledUp() {
        RowStream floats = pipeline.input(
                "floats",
                Schema.builder().timestamp("ts").float64("price").int64("qty").build(),
                EventTime.of("ts"));
        assertThatThrownBy(() -> every(60)
                        .rollUp(every(10).withTurnover().from(floats.groupBy()).groupBy()))
                .hasMessageContaining("to decimals");
    }

    @Test
    void daysAreFilledAcrossAChangeOfTheClocks() {
        Bars.in(Windows.days(ZoneId.of("America/New_York")))
                .fillGaps(Duration.ofHours(47))
                .from(trades.groupBy("symbol"))
                .select("window_start", "window_end", "close", "trades")
                .output("days");
        try (TestJob job = TestJob.of(pipeline).restoringAfterEveryStep()) {
            job.publish("trades", march(6, 20), "A", "X", 7, 1)
                    .watermark(march(20, 0))
                    .expect(
                            "days",
                            TestRow.row(march(6, 5), march(7, 5), 7, 1),
                            TestRow.row(march(7, 5), march(8, 5), 7, 0),
                            TestRow.row(march(8, 5), march(9, 4), 7, 0))
                    .expectNoState();
        }
    }

    @Property(tries = 25, seed = "1")
    void tickAndVolumeBarsEqualBruteForce(@ForAll long seed) {
        Random random = new Random(seed);
        boolean byVolume = random.nextBoolean();
        int size = 1 + random.nextInt(byVolume ? 30 : 6);
        Pipeline runs = Pipeline.named("runs");
        (byVolume ? Bars.ofVolume(size) : Bars.ofTrades(size))
                .from(runs.input("trades", TRADE, EventTime.of("ts")).groupBy("symbol"))
                .output("bars");
        Map<String, List<Tick>> open = new HashMap<>();
        try (TestJob job = TestJob.of(runs).restoringAfterEveryStep(random.nextInt(4) == 0)) {
            for (int i = 0; i < 60; i++) {
                Tick tick = new Tick(
                        i / 2 - random.nextInt(4),
                        "a long symbol " + random.nextInt(3),
                        1 + random.nextInt(99),
                        1 + random.nextInt(9));
                List<Tick> run = open.computeIfAbsent(tick.symbol(), symbol -> new ArrayList<>());
                run.add(tick);
                job.publish("trades", tick.ts(), tick.symbol(), "X", tick.price(), tick.qty());
                if ((byVolume ? volume(run) : run.size()) >= size) {
                    job.expect("bars", bar(run));
                    open.remove(tick.symbol());
                }
                job.expectNothing("bars");
            }
            job.finish()
                    .expectInAnyOrder(
                            "bars",
                            open.values().stream().map(BarEdgesTest::bar).toList())
                    .expectNoState();
        }
    }

    private static TestRow bar(List<Tick> run) {
        List<Tick> sorted =
                run.stream().sorted(Comparator.comparingLong(Tick::ts)).toList();
        Tick first = sorted.get(0);
        Tick last = sorted.get(sorted.size() - 1);
        List<Long> prices = run.stream().map(Tick::price).toList();
        BigDecimal vwap = BigDecimal.valueOf(run.stream()
                        .mapToLong(tick -> tick.price() * tick.qty())
                        .sum())
                .divide(BigDecimal.valueOf(volume(run)), 6, RoundingMode.HALF_EVEN);
        return TestRow.row(
                first.symbol(),
                first.ts(),
                last.ts() + 1,
                first.price(),
                Collections.max(prices),
                Collections.min(prices),
                last.price(),
                volume(run),
                vwap,
                run.size());
    }

    private static long volume(List<Tick> run) {
        return run.stream().mapToLong(Tick::qty).sum();
    }

    private static long march(int day, int hourUtc) {
        return LocalDateTime.of(2026, 3, day, hourUtc, 0).toEpochSecond(ZoneOffset.UTC) * 1_000_000_000L;
    }
}
