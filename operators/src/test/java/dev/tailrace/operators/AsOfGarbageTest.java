package dev.tailrace.operators;

import static dev.tailrace.operators.Expressions.col;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.tailrace.core.job.EventTime;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.job.Publisher;
import dev.tailrace.core.row.RowBuilder;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class AsOfGarbageTest {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    private static final long MILLI = 1_000_000;

    private long now;
    private long results;

    @Test
    void everyFormAllocatesNothingOnceWarm() {
        String[] symbols = IntStream.range(0, 40)
                .mapToObj(i -> i % 2 == 0 ? "S" + i : "A-LONG-SYMBOL-é" + i)
                .toArray(String[]::new);
        try (Job job = pipeline().start(JobOptions.builder().inline().build())) {
            Publisher trades = job.publisher("trades");
            Publisher quotes = job.publisher("quotes");
            RowBuilder row = trades.newRow();
            // The JIT allocates a little when it discards code, so warm means that rounds have stopped doing so.
            int cleanRounds = 0;
            for (int round = 0; round < 200 && cleanRounds < 3; round++) {
                long before = THREADS.getCurrentThreadAllocatedBytes();
                for (int i = 0; i < 4000; i++) {
                    now += MILLI;
                    (i % 5 == 0 ? trades : quotes)
                            .publish(row.set(Trades.TS, now - i % 8 * MILLI)
                                    .set(Trades.SYMBOL, symbols[i / 200 * 2 + i % 2])
                                    .set(Trades.PRICE, i, 1)
                                    .set(Trades.QTY, i % 7));
                }
                cleanRounds = THREADS.getCurrentThreadAllocatedBytes() == before ? cleanRounds + 1 : 0;
            }
            assertThat(cleanRounds).as("rounds in a row with 0 bytes").isEqualTo(3);
            assertThat(results).isGreaterThan(now / MILLI);
        }
    }

    private Pipeline pipeline() {
        Pipeline pipeline = Pipeline.named("garbage");
        EventTime time = EventTime.of("ts").delay(Duration.ofMillis(10));
        RowStream trades = pipeline.input("trades", Trades.SCHEMA, time);
        RowStream quotes = pipeline.input("quotes", Trades.SCHEMA, time);
        AsOfJoin plain = Join.asOf("symbol")
                .prefix("q_")
                .keepBothKeys()
                .where(col("q_qty").gt(0));
        AsOfJoin markouts = plain.tolerance(Duration.ofMillis(50))
                .horizons(Duration.ofMillis(-150), Duration.ZERO, Duration.ofMillis(30));
        trades.leftJoin(quotes, markouts).named("exact").to(Sinks.forEach(row -> results++));
        trades.leftJoin(quotes.upsertBy("symbol").retainForever(), markouts.retracting())
                .named("retracting")
                .to(Sinks.changelog((row, context) -> results++));
        trades.leftJoin(quotes, plain.immediate()).named("immediate").to(Sinks.forEach(row -> results++));
        return pipeline;
    }
}
