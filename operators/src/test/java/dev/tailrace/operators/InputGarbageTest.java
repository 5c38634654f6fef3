package dev.tailrace.operators;

import static dev.tailrace.operators.Trades.PRICE;
import static dev.tailrace.operators.Trades.QTY;
import static dev.tailrace.operators.Trades.SCHEMA;
import static dev.tailrace.operators.Trades.SECOND;
import static dev.tailrace.operators.Trades.SYMBOL;
import static dev.tailrace.operators.Trades.TS;
import static dev.tailrace.operators.Trades.row;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.tailrace.core.job.EventTime;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.job.Publisher;
import dev.tailrace.core.row.RowBuilder;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class InputGarbageTest {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    private static final String[] SYMBOLS = {"A", "B", "A-LONG-SYMBOL", "ANOTHER-LONG-SYMBOL"};

    private long now;
    private long results;

    @Test
    void upsertsUpdatesDeletesAndConfirmedJumpsAllocateNothing() {
        Pipeline pipeline = Pipeline.named("garbage");
        pipeline.input("keyed", SCHEMA, EventTime.of("ts").limitJumps(Duration.ofSeconds(10)))
                .upsertBy("symbol")
                .retain(Duration.ofSeconds(20))
                .to(Sinks.changelog((row, context) -> results++));
        pipeline.input("log", SCHEMA, EventTime.of("ts"))
                .asChangelog("symbol")
                .to(Sinks.changelog((row, context) -> results++));
        try (Job job = pipeline.start(JobOptions.builder().inline().build())) {
            Publisher keyed = job.publisher("keyed");
            Publisher log = job.publisher("log");
            RowBuilder row = keyed.newRow();
            RowBuilder other = log.newRow();
            int cleanRounds = 0;
            for (int round = 0; round < 300 && cleanRounds < 3; round++) {
                long before = THREADS.getCurrentThreadAllocatedBytes();
                for (int i = 0; i < 5_000; i++) {
                    now += i % 100 == 0 ? 100 * SECOND : SECOND;
                    keyed.publish(fill(row, i));
                    if (i % 3 == 0) {
                        keyed.delete(row.set(SYMBOL, SYMBOLS[i % 4]));
                    }
                    log.publish(fill(row, i));
                    log.update(fill(row, i), fill(other, i).set(QTY, 0));
                    log.delete(fill(row, i).set(QTY, 0));
                }
                cleanRounds = THREADS.getCurrentThreadAllocatedBytes() == before ? cleanRounds + 1 : 0;
            }
            assertThat(cleanRounds).as("rounds in a row with 0 bytes").isEqualTo(3);
            assertThat(results).isGreaterThan(5 * 3 * 5_000);
        }
    }

    private RowBuilder fill(RowBuilder row, int i) {
        return row.set(TS, now).set(SYMBOL, SYMBOLS[i % 4]).set(PRICE, 1, 0).set(QTY, i);
    }
}
