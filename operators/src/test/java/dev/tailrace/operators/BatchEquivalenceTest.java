package dev.tailrace.operators;

import static dev.tailrace.operators.Aggregates.count;
import static dev.tailrace.operators.Aggregates.first;
import static dev.tailrace.operators.Aggregates.last;
import static dev.tailrace.operators.Aggregates.max;
import static dev.tailrace.operators.Aggregates.min;
import static dev.tailrace.operators.Aggregates.sum;
import static dev.tailrace.operators.Aggregates.vwap;
import static dev.tailrace.operators.Expressions.col;
import static java.time.Duration.ofNanos;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.core.job.EventTime;
import dev.tailrace.core.job.JobMetrics;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.row.ChangeKind;
import dev.tailrace.core.row.Row;
import dev.tailrace.operators.Trades.Trade;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Function;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** The inline run against a plain computation over the whole input. */
class BatchEquivalenceTest {
    record Bar(
            String symbol,
            long windowStart,
            long windowEnd,
            BigDecimal open,
            BigDecimal high,
            BigDecimal low,
            BigDecimal close,
            long volume,
            BigDecimal vwap,
            long trades,
            String firstName) {}

    record Total(String symbol, long volume, BigDecimal high) {}

    @Property(tries = 150, seed = "1")
    void windowsEqualTheBatchAnswerAndEveryOtherRowIsLate(@ForAll long seed) {
        Random random = new Random(seed);
        List<Trade> trades = Trades.random(random, random.nextInt(600));
        long size = (1 + random.nextInt(10)) * Trades.SECOND;
        long delay = random.nextInt(7) * Trades.SECOND;
        MemorySink bars = Sinks.memory();
        MemorySink late = Sinks.memory();
        Pipeline pipeline = Pipeline.named("bars");
        RowStream result = pipeline.input(
                        "trades", Trades.SCHEMA, EventTime.of("ts").delay(ofNanos(delay)))
                .where(col("qty").ne(7))
                .groupBy("symbol")
                .window(Windows.tumbling(ofNanos(size)))
                .aggregate(
                        first("price").as("open"),
                        max("price").as("high"),
                        min("price").as("low"),
                        last("price").as("close"),
                        sum("qty").as("volume"),
                        vwap("price", "qty").rounded(6, RoundingMode.HALF_EVEN).as("vwap"),
                        count().as("trades"),
                        first("symbol").as("first_name"))
                .named("window");
        result.orderTiesBy("symbol").to(bars);
        result.lateRows().to(late);

        JobMetrics metrics = pipeline.run(JobOptions.builder()
                .inline()
                .source("trades", Trades.source(trades, false))
                .build());

        List<Trade> expectedLate = new ArrayList<>();
        Map<Long, Map<String, List<Trade>>> windows = new TreeMap<>();
        long watermark = Long.MIN_VALUE;
        for (Trade trade : trades) {
            long end = Math.floorDiv(trade.ts(), size) * size + size;
            if (trade.qty() != 7 && end <= watermark) {
                expectedLate.add(trade);
            } else if (trade.qty() != 7) {
                windows.computeIfAbsent(end, key -> new TreeMap<>())
                        .computeIfAbsent(trade.symbol(), key -> new ArrayList<>())
                        .add(trade);
            }
            watermark = Math.max(watermark, trade.ts() - delay);
        }
        List<Bar> expected = new ArrayList<>();
        windows.forEach((end, groups) -> groups.values().forEach(group -> expected.add(bar(group, end - size, end))));
        assertThat(bars.rows(Bar.class)).isEqualTo(expected);
        assertThat(late.rows(Trade.class)).isEqualTo(expectedLate);
        assertThat(metrics.operator("window").lateRows()).isEqualTo(expectedLate.size());
        assertThat(metrics.operator("window").rowsOut()).isEqualTo(expected.size());
        assertThat(metrics.operator("window").stateEntries()).isZero();
    }

    @Property(tries = 100, seed = "2")
    void aFilteredChangelogFoldsToTheBatchTable(@ForAll long seed) {
        Random random = new Random(seed);
        List<Trade> trades = Trades.random(random, random.nextInt(400));
        MemorySink changelog = Sinks.memory();
        Map<String, Total> upserted = new HashMap<>();
        Pipeline pipeline = Pipeline.named("totals");
        RowStream odd = pipeline.input("trades", Trades.SCHEMA)
                .groupBy("symbol")
                .aggregate(sum("qty").as("volume"), max("price").as("high"))
                .where(col("volume").mod(2).eq(1));
        Function<Row, Total> reader = odd.schema().reader(Total.class);
        odd.to(changelog);
        odd.to(Sinks.updates((row, context) -> {
            Total total = reader.apply(row);
            upserted.compute(total.symbol(), (symbol, old) -> row.kind() == ChangeKind.DELETE ? null : total);
        }));

        pipeline.run(JobOptions.builder()
                .inline()
                .source("trades", Trades.source(trades, false))
                .build());

        Map<String, Total> expected = new HashMap<>();
        for (Trade trade : trades) {
            expected.merge(
                    trade.symbol(),
                    new Total(trade.symbol(), trade.qty(), trade.price()),
                    (a, b) -> new Total(
                            a.symbol(), a.volume() + b.volume(), a.high().max(b.high())));
        }
        expected.values().removeIf(total -> total.volume() % 2 == 0);
        List<Total> folded = new ArrayList<>();
        for (Row row : changelog.rows()) {
            if (row.kind() == ChangeKind.INSERT || row.kind() == ChangeKind.UPDATE_AFTER) {
                folded.add(reader.apply(row));
            } else {
                assertThat(folded.remove(reader.apply(row)))
                        .as("%s retracts a row", row)
                        .isTrue();
            }
        }
        assertThat(folded).containsExactlyInAnyOrderElementsOf(expected.values());
        assertThat(upserted).isEqualTo(expected);
    }

    private static Bar bar(List<Trade> group, long start, long end) {
        List<Trade> byTime =
                group.stream().sorted(Comparator.comparingLong(Trade::ts)).toList();
        long volume = group.stream().mapToLong(Trade::qty).sum();
        BigDecimal notional = group.stream()
                .map(trade -> trade.price().multiply(BigDecimal.valueOf(trade.qty())))
                .reduce(BigDecimal.ZERO, BigDecimal::add);
        List<BigDecimal> prices = byTime.stream().map(Trade::price).toList();
        String symbol = group.get(0).symbol();
        return new Bar(
                symbol,
                start,
                end,
                prices.get(0),
                Collections.max(prices),
                Collections.min(prices),
                prices.get(prices.size() - 1),
                volume,
                volume == 0 ? null : notional.divide(BigDecimal.valueOf(volume), 6, RoundingMode.HALF_EVEN),
                group.size(),
                symbol);
    }
}
