package dev.tailrace.operators;

import static dev.tailrace.operators.Aggregates.avg;
import static dev.tailrace.operators.Aggregates.count;
import static dev.tailrace.operators.Aggregates.first;
import static dev.tailrace.operators.Aggregates.last;
import static dev.tailrace.operators.Aggregates.max;
import static dev.tailrace.operators.Aggregates.min;
import static dev.tailrace.operators.Aggregates.sum;
import static dev.tailrace.operators.Aggregates.vwap;
import static dev.tailrace.operators.Expressions.col;
import static dev.tailrace.operators.Trades.PRICE;
import static dev.tailrace.operators.Trades.QTY;
import static dev.tailrace.operators.Trades.SCHEMA;
import static dev.tailrace.operators.Trades.SYMBOL;
import static dev.tailrace.operators.Trades.TS;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.tailrace.core.job.CheckpointOptions;
import dev.tailrace.core.job.EventTime;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.job.Publisher;
import dev.tailrace.core.job.RowBatch;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.StringField;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NoGarbageTest {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    private static final int ROUND = 20_000;
    private static final String[] SYMBOLS = IntStream.range(0, 100)
            .mapToObj(i -> i % 2 == 0 ? "S" + i : "A-LONG-SYMBOL-é" + i)
            .toArray(String[]::new);

    private final List<Thread> threads = new ArrayList<>(List.of(Thread.currentThread()));
    private final AtomicLong results = new AtomicLong();
    private long published;

    /** Parallelism 0 stands for inline. */
    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2})
    void aWarmJobAllocatesNothingOnAnyOfItsThreads(int parallelism) {
        JobOptions.Builder options = JobOptions.builder().threadFactory(task -> {
            threads.add(new Thread(task));
            return threads.get(threads.size() - 1);
        });
        try (Job job =
                pipeline().start((parallelism == 0 ? options.inline() : options.parallelism(parallelism)).build())) {
            assertWarmRoundsAllocateNothing(job, () -> 0);
        }
    }

    @Test
    void barriersAndCopiesOnWriteAllocateNothingOnTheProcessingThread() {
        MemoryDisk disk = new MemoryDisk();
        CheckpointOptions checkpoints = disk.checkpoints(settings -> {
            settings.interval = ofMillis(1);
            settings.journal = false;
        });
        try (Job job = pipeline()
                .start(JobOptions.builder().inline().checkpoints(checkpoints).build())) {
            assertWarmRoundsAllocateNothing(
                    job, () -> job.metrics().checkpoints().completed());
        }
    }

    /** Where there are checkpoints, a round counts only if a whole one fell within it. */
    private void assertWarmRoundsAllocateNothing(Job job, LongSupplier checkpoints) {
        Publisher in = job.publisher("in");
        RowBuilder row = in.newRow();
        RowBatch batch = in.newBatch();
        // The JIT allocates a little on a thread when it discards code, so warm means that rounds have stopped doing
        // so.
        int cleanRounds = 0;
        for (int round = 0; round < 300 && cleanRounds < 3; round++) {
            long checkpointsBefore = checkpoints.getAsLong();
            long before = allocated();
            round(in, row, batch);
            if (allocated() != before) {
                cleanRounds = 0;
            } else if (checkpointsBefore == 0 || checkpoints.getAsLong() > checkpointsBefore + 1) {
                cleanRounds++;
            }
        }
        assertThat(cleanRounds).as("rounds in a row with 0 bytes").isEqualTo(3);
    }

    private Pipeline pipeline() {
        Pipeline pipeline = Pipeline.named("garbage");
        RowStream trades = pipeline.input(
                        "in", SCHEMA, EventTime.of("ts").delay(ofMillis(5)).idleAfter(ofHours(1)))
                .where(col("qty").gt(0));
        RowStream bars = trades.groupBy("symbol")
                .window(Windows.tumbling(ofSeconds(1)))
                .aggregate(first("price"), max("price"), last("symbol"), avg("qty"), vwap("price", "qty"))
                .orderTiesBy("symbol");
        Trigger early = Trigger.atWatermark().early(Firing.everyRows(50));
        List<Windows> kinds = List.of(
                Windows.sliding(ofSeconds(1), ofMillis(100)),
                Windows.sliding(ofSeconds(1), ofMillis(250)).allowLateness(ofSeconds(1)),
                Windows.count(7),
                Windows.sessions(ofMillis(2)).trigger(early),
                Windows.tumbling(ofSeconds(1)).trigger(early));
        for (int i = 0; i < kinds.size(); i++) {
            trades.groupBy("symbol")
                    .window(kinds.get(i))
                    .aggregate(max("price").as("high"), last("symbol"))
                    .named("window" + i)
                    .groupBy("symbol")
                    .window(Windows.tumbling(ofSeconds(2)))
                    .aggregate(min("high"), count())
                    .named("next" + i)
                    .to(Sinks.changelog((row, context) -> {}));
        }
        StringField symbol = bars.schema().stringField("symbol");
        bars.onNewThread()
                .to(Sinks.forEach(bar -> Objects.checkIndex(0, bar.get(symbol).length())));
        trades.union(trades.map(
                        SCHEMA,
                        (row, copy) -> copy.set(TS, row, TS)
                                .set(SYMBOL, row.get(SYMBOL))
                                .set(PRICE, row.get(PRICE, 4), 4)
                                .set(QTY, 1)))
                .select(col("symbol"), col("price").times(col("qty")).as("notional"))
                .groupBy("symbol")
                .aggregate(sum("notional"), count())
                .to(Sinks.updates((row, context) -> results.set(context.sequence())));
        return pipeline;
    }

    private void round(Publisher in, RowBuilder row, RowBatch batch) {
        for (int i = 0; i < ROUND; i++, published++) {
            row.set(TS, published * 1_000_000)
                    .set(SYMBOL, SYMBOLS[i % SYMBOLS.length])
                    .set(PRICE, 100 + i, 1)
                    .set(QTY, 1 + i % 9);
            if (i < ROUND / 2) {
                in.publish(row);
            } else if (batch.add(row).size() == 100) {
                in.publish(batch);
            }
        }
        while (results.get() < 2 * published) {
            LockSupport.parkNanos(10_000);
        }
    }

    @SuppressWarnings("deprecation") // Thread.threadId() is not in Java 17.
    private long allocated() {
        long bytes = 0;
        for (int i = 0; i < threads.size(); i++) {
            bytes += i == 0
                    ? THREADS.getCurrentThreadAllocatedBytes()
                    : THREADS.getThreadAllocatedBytes(threads.get(i).getId());
        }
        return bytes;
    }
}
