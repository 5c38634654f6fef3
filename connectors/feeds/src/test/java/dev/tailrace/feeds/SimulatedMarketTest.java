package dev.tailrace.feeds;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.core.io.Source;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.row.Schema;
import dev.tailrace.core.row.TimestampField;
import dev.tailrace.operators.Pipeline;
import dev.tailrace.operators.Sinks;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class SimulatedMarketTest {
    private static final SimulatedMarket MARKET =
            SimulatedMarket.builder().duration(Duration.ofSeconds(40)).build();

    record Order(
            long ts,
            long order_id,
            String account,
            String symbol,
            String venue,
            int side,
            BigDecimal price,
            long qty) {}

    record Quote(long ts, String symbol, BigDecimal bid, BigDecimal ask) {}

    @Test
    void anAcknowledgedOrderIsFilledOrCancelledAndAFewAreSlowOrLost() {
        Map<Long, Long> placed = orders(MARKET.orders()).stream().collect(Collectors.toMap(Order::order_id, Order::ts));
        List<Order> acks = orders(MARKET.acks());
        List<Order> ended = orders(MARKET.fills());
        Map<String, Long> fills = ended.stream().collect(Collectors.groupingBy(Order::account, Collectors.counting()));
        ended.addAll(orders(MARKET.cancels()));

        assertThat(acks.stream()
                        .map(ack -> ack.ts() - placed.getOrDefault(ack.order_id(), 0L))
                        .distinct())
                .containsExactlyInAnyOrder(2_000_000L, 800_000_000L);
        assertThat(placed.size() - acks.size()).isBetween(1, 30);
        assertThat(ended.stream().map(Order::order_id).sorted().toList())
                .isEqualTo(acks.stream().map(Order::order_id).sorted().toList());
        assertThat(fills.get("A4")).isLessThan(100);
        assertThat(fills.get("A1")).isGreaterThan(1_000);
    }

    @Test
    void fillsAreNearTheQuotesOfTheirTime() {
        List<Quote> quotes = read(MARKET.quotes(), SimulatedMarket.QUOTE, Quote.class);
        Map<String, Quote> latest = new HashMap<>();
        int next = 0;
        for (Order fill : orders(MARKET.fills())) {
            for (; next < quotes.size() && quotes.get(next).ts() <= fill.ts(); next++) {
                latest.put(quotes.get(next).symbol(), quotes.get(next));
            }
            Quote quote = Objects.requireNonNull(latest.get(fill.symbol()));
            assertThat(fill.price().subtract(quote.bid()).abs()).isLessThan(new BigDecimal("0.25"));
        }
        assertThat(next).isGreaterThan(39_000);
    }

    @Test
    void theTapeHasLatePrintsCorrectionsAndCancels() {
        TimestampField ts = SimulatedMarket.TRADE.timestampField("ts");
        Set<String> seen = new HashSet<>();
        AtomicLong latest = new AtomicLong();
        Pipeline pipeline = Pipeline.named("tape");
        pipeline.input("in", SimulatedMarket.TRADE)
                .upsertBy("id")
                .retainForever()
                .to(Sinks.changelog((row, context) -> seen.add(row.kind()
                        + (row.get(ts) < latest.getAndAccumulate(row.get(ts), Math::max) ? " behind" : ""))));
        pipeline.run(JobOptions.builder().inline().source("in", MARKET.trades()).build());
        assertThat(seen)
                .containsExactlyInAnyOrder(
                        "INSERT", "INSERT behind", "UPDATE_BEFORE behind", "UPDATE_AFTER behind", "DELETE behind");
    }

    @Test
    void aLiveFeedKeepsTimeWithItsClock() {
        AtomicLong clock = new AtomicLong(5_000_000_000L);
        List<Quote> quotes = new ArrayList<>();
        Pipeline pipeline = Pipeline.named("live");
        pipeline.input("in", SimulatedMarket.QUOTE).to(Sinks.forEach(Quote.class, quotes::add));
        Source source = SimulatedMarket.builder().live(clock::get).build().quotes();
        try (Job job = pipeline.start(
                JobOptions.builder().inline().source("in", source).build())) {
            clock.addAndGet(2_500_000);
            for (int i = 0; i < 10; i++) {
                job.poll();
            }
            assertThat(quotes).extracting(Quote::ts).containsExactly(5_000_000_000L, 5_001_000_000L, 5_002_000_000L);
        }
    }

    @Test
    void anInputOfAnotherSchemaIsRefused() {
        assertThatThrownBy(() -> orders(MARKET.quotes())).hasStackTraceContaining("matching schema of SimulatedMarket");
    }

    private static List<Order> orders(Source source) {
        return read(source, SimulatedMarket.ORDER, Order.class);
    }

    private static <T extends Record> List<T> read(Source source, Schema schema, Class<T> type) {
        List<T> rows = new ArrayList<>();
        Pipeline pipeline = Pipeline.named("read");
        pipeline.input("in", schema).to(Sinks.forEach(type, rows::add));
        pipeline.run(JobOptions.builder().inline().source("in", source).build());
        return rows;
    }
}
