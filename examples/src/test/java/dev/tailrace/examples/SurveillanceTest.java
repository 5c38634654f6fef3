package dev.tailrace.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.core.io.Source;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.feeds.SimulatedMarket;
import dev.tailrace.operators.Pipeline;
import dev.tailrace.operators.Sinks;
import dev.tailrace.operators.test.TestJob;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SurveillanceTest {
    private static final long MS = 1_000_000;

    record Order(
            long ts,
            long order_id,
            String account,
            String symbol,
            String venue,
            int side,
            BigDecimal price,
            long qty) {}

    @Test
    void anOrderWithNoAckWithin500MsIsItsOwnEvidence() {
        try (TestJob job = TestJob.of(Surveillance.pipeline()).restoringAfterEveryStep()) {
            job.publish("acks", order(0, 1))
                    .publish("orders", order(0, 1))
                    .publish("orders", order(0, 2))
                    .publish("orders", order(0, 3))
                    .publish("orders", order(0, 4))
                    .watermark(500 * MS)
                    .expectNothing("no-ack")
                    .publish("acks", order(500, 2))
                    .publish("acks", order(501, 3))
                    .watermark(501 * MS)
                    .expectInAnyOrder("no-ack", order(0, 3), order(0, 4))
                    .publish("orders", order(100, 5))
                    .expect("unwatched", order(100, 5))
                    .watermark(5_000 * MS)
                    .expectNothing("no-ack")
                    .expectNoState();
        }
    }

    @Test
    void theAlertComesEvenIfEveryFeedFallsSilent() {
        try (TestJob job = TestJob.of(Surveillance.pipeline()).startingAt(0)) {
            job.publish("orders", order(0, 1))
                    .publish("acks", order(0, 1))
                    .publish("fills", order(0, 1))
                    .publish("orders", order(1, 2))
                    .clock(2_400 * MS)
                    .expectNothing("no-ack")
                    .clock(2_600 * MS)
                    .expect("no-ack", order(1, 2));
        }
    }

    @Test
    void theAlertComesEvenIfNoAckOrFillEverDoes() {
        try (TestJob job = TestJob.of(Surveillance.pipeline()).startingAt(0)) {
            job.publish("orders", order(0, 1));
            for (int second = 1; second <= 8; second++) {
                job.clock(second * 1_000L * MS);
            }
            job.expect("no-ack", order(0, 1));
        }
    }

    @Test
    void theRatioNeedsMoreThanTenOrdersToAFill() {
        try (TestJob job = TestJob.of(Surveillance.pipeline())) {
            for (int window = 0; window < 2; window++) {
                for (int i = 0; i < 100 + window; i++) {
                    Order order = order(5_000L * window + i, 1_000L * window + i);
                    job.publish("orders", order);
                    if (i < 10) {
                        job.publish("fills", order);
                    }
                }
            }
            assertThat(job.finish().take("order-to-trade"))
                    .singleElement()
                    .asString()
                    .contains("account=A1", "orders=101, fills=10, first_order=1000, last_order=1100");
        }
    }

    @Test
    void aBacktestOfTheJournalGivesTheLiveAlerts(@TempDir Path directory) {
        // A clock that runs fast, so that no test waits for the real one.
        AtomicLong clock = new AtomicLong(1_800_000_000_000L * MS);
        List<String> live = new ArrayList<>();
        Surveillance.runLive(Duration.ofSeconds(30), () -> clock.addAndGet(MS / 10), directory, live::add);

        assertThat(live)
                .filteredOn(alert -> alert.startsWith("order-to-trade"))
                .hasSize(6)
                .allMatch(alert -> alert.contains("account=A4"));
        SimulatedMarket market =
                SimulatedMarket.builder().duration(Duration.ofSeconds(30)).build();
        Map<Long, Long> acked = new HashMap<>();
        read(market.acks()).forEach(ack -> acked.put(ack.order_id(), ack.ts()));
        assertThat(live.stream()
                        .filter(alert -> alert.startsWith("no-ack"))
                        .map(alert -> Long.valueOf(alert.replaceAll(".*order_id=(\\d+).*", "$1"))))
                .isNotEmpty()
                .containsExactlyElementsOf(read(market.orders()).stream()
                        .filter(order -> acked.getOrDefault(order.order_id(), Long.MAX_VALUE) > order.ts() + 500 * MS)
                        .map(Order::order_id)
                        .toList());
        assertThat(Surveillance.backtest(directory)).isEqualTo(live);
    }

    private static List<Order> read(Source source) {
        List<Order> rows = new ArrayList<>();
        Pipeline pipeline = Pipeline.named("read");
        pipeline.input("in", SimulatedMarket.ORDER).to(Sinks.forEach(Order.class, rows::add));
        pipeline.run(JobOptions.builder().inline().source("in", source).build());
        return rows;
    }

    private static Order order(long millis, long id) {
        return new Order(millis * MS, id, "A1", "MILL", "BROOK", 1, new BigDecimal("10.00"), 100);
    }

    @Test
    void ordersBeyondTheCapAreCountedAndNotHeld() {
        try (TestJob job = TestJob.of(Surveillance.pipeline())) {
            int cap = Surveillance.MOST_PENDING;
            for (int id = 0; id < cap + 2; id++) {
                job.publish("orders", order(0, id));
            }
            job.publish("acks", order(1, 0))
                    .publish("orders", order(2, -1))
                    .watermark(3 * MS)
                    .expect("over-cap", order(0, cap), order(0, cap + 1))
                    .restore();
            assertThat(job.metrics().operator("over-cap").rowsIn()).isEqualTo(2);
            assertThat(job.watermark(5_000 * MS).take("no-ack")).hasSize(cap);
            job.expectNoState();
        }
    }
}
