package dev.tailrace.operators;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.core.job.EventTime;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.job.Publisher;
import dev.tailrace.core.row.DecimalField;
import dev.tailrace.core.row.Int64Field;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;
import dev.tailrace.core.row.StringField;
import dev.tailrace.core.row.TimestampField;
import dev.tailrace.operators.test.TestJob;
import dev.tailrace.operators.test.TestRow;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class BarsTest {
    private static final Schema TRADE = Schema.builder()
            .int64("id")
            .timestamp("ts")
            .string("symbol")
            .decimal("price", 2)
            .int64("qty")
            .build();

    private record Tick(long id, long ts, String symbol, BigDecimal price, long qty) {}

    private final Pipeline pipeline = Pipeline.named("bars");

    private static Bars every(long nanos) {
        return Bars.every(Duration.ofNanos(nanos));
    }

    private RowStream trades(long delay) {
        return pipeline.input("trades", TRADE, EventTime.of("ts").delay(Duration.ofNanos(delay)));
    }

    @Test
    void fillsLeaveWithTheWatermarkUpToTheLimitAndStateIsFreed() {
        RowStream bars = every(60).fillGaps(Duration.ofNanos(60)).from(trades(0).groupBy("symbol"));
        bars.select("window_start", "open", "volume").output("bars");
        bars.lateRows().select("id").output("late");
        try (TestJob job = TestJob.of(pipeline).restoringAfterEveryStep()) {
            job.publish("trades", 1, 10, "A", "5", 2)
                    .watermark(119)
                    .expect("bars", TestRow.row(0, "5", 2))
                    .watermark(120)
                    .expect("bars", TestRow.row(60, "5", 0))
                    .publish("trades", 2, 70, "A", "6", 1)
                    .expect("late", TestRow.row(2))
                    .watermark(1000)
                    .expectNothing("bars")
                    .expectNoState()
                    .publish("trades", 3, 1200, "A", "7", 1)
                    .finish()
                    .expect("bars", TestRow.row(1200, "7", 1))
                    .expectNoState();
        }
    }

    @Test
    void theTradeThatCrossesAVolumeStaysWhole() {
        GroupedStream trades = trades(0).groupBy("symbol");
        Bars.ofVolume(10).named("v").from(trades).select("volume").output("volume");
        Bars.ofTrades(3).from(trades).select("volume").output("ticks");
        try (TestJob job = TestJob.of(pipeline).restoringAfterEveryStep()) {
            for (int qty : new int[] {4, 25, 9, 1, 3}) {
                job.publish("trades", 1, 1, "A", "5", qty);
            }
            job.finish()
                    .expect("volume", TestRow.row(29), TestRow.row(10), TestRow.row(3))
                    .expect("ticks", TestRow.row(38), TestRow.row(4))
                    .expectNoState();
        }
    }

    @Test
    void whatCannotBeExactIsRefused() {
        GroupedStream trades = trades(0).groupBy("symbol");
        assertThatThrownBy(() ->
                        every(60).rollUp(every(7).withTurnover().from(trades).groupBy("symbol")))
                .hasMessageContaining("do not add up");
        assertThatThrownBy(() -> every(60).rollUp(every(6).from(trades).groupBy("symbol")))
                .hasMessageContaining("withTurnover()");
        assertThatThrownBy(() -> Bars.ofTrades(5).fillGaps(Duration.ofNanos(9)).from(trades))
                .hasMessageContaining("cannot be filled");
    }

    @Property(tries = 25, seed = "1")
    void revisedFilledAndRolledUpBarsEqualBruteForceOnAnyThreads(@ForAll long seed) {
        Pipeline revising = Pipeline.named("revising");
        GroupedStream trades = revising.input("trades", TRADE, EventTime.of("ts"))
                .asChangelog("id")
                .groupBy("symbol");
        RowStream shorter = every(10)
                .allowLateness(Duration.ofNanos(100))
                .fillGaps(Duration.ofNanos(30))
                .withTurnover()
                .from(trades);
        shorter.output("short");
        every(30)
                .fillGaps(Duration.ofNanos(60))
                .rollUp(shorter.groupBy("symbol"))
                .output("long");

        Random random = new Random(seed);
        List<Tick> held = new ArrayList<>();
        List<Consumer<Publisher>> steps = new ArrayList<>();
        BiConsumer<Tick, RowBuilder> writer = TRADE.writer(Tick.class);
        long now = 100;
        try (TestJob job = TestJob.of(revising).restoringAfterEveryStep(random.nextInt(3) == 0)) {
            for (int id = 0; id < 60; id++) {
                long time = now += random.nextInt(25);
                Tick old = held.isEmpty() ? null : held.get(Math.max(0, held.size() - 1 - random.nextInt(3)));
                boolean cancels = old != null && old.ts() > time - 100 && random.nextInt(3) == 0;
                Tick tick = cancels
                        ? requireNonNull(old)
                        : new Tick(
                                id,
                                time - random.nextInt(90),
                                "S" + random.nextInt(3),
                                BigDecimal.valueOf(1 + random.nextInt(999), 2),
                                1 + random.nextInt(9));
                steps.add(publisher -> {
                    publisher.watermark(time);
                    RowBuilder row = publisher.newRow();
                    writer.accept(tick, row);
                    if (cancels) {
                        publisher.delete(row);
                    } else {
                        publisher.publish(row);
                    }
                });
                if (!held.remove(tick)) {
                    held.add(tick);
                }
                job.step("trades", steps.get(id));
                assertThat(values(job.table("short")))
                        .containsExactlyInAnyOrderElementsOf(bruteForce(held, 10, 3, time));
                assertThat(values(job.table("long")))
                        .containsExactlyInAnyOrderElementsOf(bruteForce(held, 30, 2, time));
            }
            job.watermark(now + 300).expectNoState();
        }
        assertThat(run(revising, steps, ThreadsChangeNothingTest.anyThreads(random)))
                .isNotEmpty()
                .isEqualTo(run(revising, steps, JobOptions.builder().inline()));
    }

    @Test
    void fillsRevisionsAndRollUpsAllocateNothing() {
        GroupedStream trades = trades(0).groupBy("symbol");
        RowStream shorter = every(10)
                .allowLateness(Duration.ofNanos(100))
                .fillGaps(Duration.ofNanos(30))
                .withTurnover()
                .from(trades);
        every(30).rollUp(shorter.groupBy("symbol")).to(Sinks.changelog((row, context) -> {}));
        Bars.ofVolume(5).named("v").from(trades).to(Sinks.changelog((row, context) -> {}));
        Int64Field id = TRADE.int64Field("id");
        TimestampField ts = TRADE.timestampField("ts");
        StringField symbol = TRADE.stringField("symbol");
        DecimalField price = TRADE.decimalField("price");
        Int64Field qty = TRADE.int64Field("qty");
        try (Job job = pipeline.start(JobOptions.builder().inline().build())) {
            Publisher publisher = job.publisher("trades");
            RowBuilder row = publisher.newRow();
            assertNoGarbage(i -> publisher.publish(row.set(id, i)
                    .set(ts, 25 * i - i % 3 * 40)
                    .set(symbol, "A")
                    .set(price, i % 7, 0)
                    .set(qty, 2)));
        }
    }

    static void assertNoGarbage(java.util.function.LongConsumer step) {
        com.sun.management.ThreadMXBean threads =
                (com.sun.management.ThreadMXBean) java.lang.management.ManagementFactory.getThreadMXBean();
        int cleanRounds = 0;
        for (long round = 0; round < 300 && cleanRounds < 3; round++) {
            long before = threads.getCurrentThreadAllocatedBytes();
            for (int i = 0; i < 3_000; i++) {
                step.accept(round * 3_000 + i);
            }
            cleanRounds = threads.getCurrentThreadAllocatedBytes() == before ? cleanRounds + 1 : 0;
        }
        assertThat(cleanRounds).as("rounds in a row with 0 bytes").isEqualTo(3);
    }

    private static List<String> run(Pipeline revising, List<Consumer<Publisher>> steps, JobOptions.Builder options) {
        List<String> shorter = new ArrayList<>();
        List<String> longer = new ArrayList<>();
        options.sink("short", Sinks.changelog((row, context) -> shorter.add(row.toString())))
                .sink("long", Sinks.changelog((row, context) -> longer.add(row.toString())));
        try (Job job = revising.start(options.build())) {
            Publisher publisher = job.publisher("trades");
            steps.forEach(step -> step.accept(publisher));
            job.finish();
        }
        shorter.addAll(longer);
        return shorter;
    }

    private static List<String> values(List<Row> bars) {
        return bars.stream()
                .map(bar -> bar.get(bar.schema().timestampField("window_start")) + " "
                        + Stream.of("symbol", "open", "high", "low", "close", "volume", "vwap", "trades")
                                .map(name -> String.valueOf(bar.getObject(name)))
                                .collect(Collectors.joining(" ")))
                .toList();
    }

    private static List<String> bruteForce(List<Tick> ticks, long length, int mostFills, long watermark) {
        List<String> bars = new ArrayList<>();
        for (String symbol : List.of("S0", "S1", "S2")) {
            BigDecimal close = BigDecimal.ZERO;
            int fillsLeft = 0;
            for (long start = 0; start + length <= watermark; start += length) {
                long number = start / length;
                List<Tick> in = ticks.stream()
                        .filter(tick -> tick.symbol().equals(symbol) && tick.ts() / length == number)
                        .sorted(Comparator.comparing(Tick::ts))
                        .toList();
                if (!in.isEmpty()) {
                    List<BigDecimal> prices = in.stream().map(Tick::price).toList();
                    long volume = in.stream().mapToLong(Tick::qty).sum();
                    BigDecimal vwap = in.stream()
                            .map(tick -> tick.price().multiply(BigDecimal.valueOf(tick.qty())))
                            .reduce(BigDecimal.ZERO, BigDecimal::add)
                            .divide(BigDecimal.valueOf(volume), 8, RoundingMode.HALF_EVEN);
                    close = prices.get(in.size() - 1);
                    fillsLeft = mostFills;
                    bars.add("%d %s %s %s %s %s %d %s %d"
                            .formatted(
                                    start,
                                    symbol,
                                    prices.get(0),
                                    Collections.max(prices),
                                    Collections.min(prices),
                                    close,
                                    volume,
                                    vwap,
                                    in.size()));
                } else if (fillsLeft-- > 0) {
                    bars.add(start + " " + symbol + (" " + close).repeat(4) + " 0 null 0");
                }
            }
        }
        return bars;
    }
}
