package dev.tailrace.operators;

import static dev.tailrace.operators.Aggregates.count;
import static dev.tailrace.operators.Trades.QTY;
import static dev.tailrace.operators.Trades.SCHEMA;
import static dev.tailrace.operators.Trades.SECOND;
import static dev.tailrace.operators.Trades.awaitUntil;
import static dev.tailrace.operators.Trades.row;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.tailrace.core.io.Sink;
import dev.tailrace.core.job.EventTime;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.job.OperatorMetrics;
import dev.tailrace.core.job.Publisher;
import dev.tailrace.core.row.Int64Field;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Very many windows that end at one instant. */
class WindowStormTest {
    private static final int KEYS = 20_000;
    private static final int STALL_AT = 1_000;

    private final Pipeline pipeline = Pipeline.named("storm");
    private final RowStream storm = pipeline.input("in", SCHEMA, EventTime.of("ts"))
            .groupBy("qty")
            .window(Windows.tumbling(ofSeconds(1)))
            .aggregate(count())
            .named("storm");
    private final Int64Field key = storm.schema().int64Field("qty");

    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void aSlowSinkHoldsTheFiringBackWhileTheCountersShowItAndTheOrderStays(int parallelism) {
        storm.onNewThread().output("out");
        List<Long> inline = new ArrayList<>();
        try (Job job = pipeline.start(JobOptions.builder()
                .inline()
                .sink("out", Sinks.forEach(bar -> inline.add(bar.get(key))))
                .build())) {
            open(job, 0);
            job.finish();
        }

        List<Long> threaded = new ArrayList<>();
        Gate gate = new Gate();
        Sink slow = Sinks.forEach(bar -> {
            threaded.add(bar.get(key));
            if (threaded.size() == STALL_AT) {
                gate.pass();
            }
        });
        try (Job job = pipeline.start(JobOptions.builder()
                        .parallelism(parallelism)
                        .ringSlots(64)
                        .sink("out", slow)
                        .build());
                gate) {
            open(job, 0);
            job.publisher("in").watermark(SECOND);
            gate.awaitArrival();
            awaitUntil(() -> job.metrics().rings().stream()
                            .filter(ring -> ring.usedSlots() > ring.slots() / 2)
                            .count()
                    >= parallelism);

            OperatorMetrics meanwhile = job.metrics().operator("storm");
            assertThat(meanwhile.rowsOut()).isBetween((long) STALL_AT, STALL_AT + 5L * 64);
            assertThat(meanwhile.timers()).isBetween(KEYS - STALL_AT - 5L * 64, KEYS - 1L);
        }
        assertThat(threaded).hasSize(KEYS).isEqualTo(inline);
    }

    @Test
    void firingAllocatesNothing() {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        AtomicLong fired = new AtomicLong();
        storm.to(Sinks.forEach(bar -> fired.incrementAndGet()));
        try (Job job = pipeline.start(JobOptions.builder().inline().build())) {
            Publisher in = job.publisher("in");
            long allocated = -1;
            // The JIT allocates a little on a thread when it discards code, so an early storm may not be clean.
            for (int second = 0; second < 50 && allocated != 0; second++) {
                open(job, second);
                long before = threads.getCurrentThreadAllocatedBytes();
                in.watermark((second + 1) * SECOND);
                allocated = threads.getCurrentThreadAllocatedBytes() - before;
                assertThat(fired).hasValue((second + 1L) * KEYS);
            }
            assertThat(allocated).isZero();
        }
    }

    private static void open(Job job, long second) {
        for (int i = 0; i < KEYS; i++) {
            job.publisher("in").publish(row(second).set(QTY, i));
        }
    }
}
