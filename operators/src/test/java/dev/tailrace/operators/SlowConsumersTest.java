package dev.tailrace.operators;

import static dev.tailrace.operators.Trades.SCHEMA;
import static dev.tailrace.operators.Trades.SECOND;
import static dev.tailrace.operators.Trades.at;
import static dev.tailrace.operators.Trades.awaitUntil;
import static dev.tailrace.operators.Trades.row;
import static dev.tailrace.operators.Trades.show;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.core.io.Source;
import dev.tailrace.core.io.SourceContext;
import dev.tailrace.core.job.EventTime;
import dev.tailrace.core.job.Idling;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.job.Publisher;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the rest of a job does while one step or sink stands still. */
class SlowConsumersTest {
    private static final EventTime TIME = EventTime.of("ts");

    private final Pipeline pipeline = Pipeline.named("slow");
    private final List<Thread> threads = new CopyOnWriteArrayList<>();
    private final JobOptions.Builder options = JobOptions.builder().ringSlots(4).threadFactory(task -> {
        Thread thread = new Thread(task);
        threads.add(thread);
        return thread;
    });

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aSourceWithUnreadRowsIsNotIdleHoweverLongASinkStalls(boolean blocking) {
        AtomicLong clock = new AtomicLong();
        AtomicLong available = new AtomicLong(1);
        AtomicLong given = new AtomicLong();
        Source source = new Source() {
            @Override
            public boolean blocking() {
                return blocking;
            }

            @Override
            public Progress poll(SourceContext context) {
                if (given.get() == available.get()) {
                    return Progress.NOTHING;
                }
                context.emit(row(given.incrementAndGet()));
                return Progress.EMITTED;
            }
        };
        MemorySink out = Sinks.memory();
        RowStream a = pipeline.input("a", SCHEMA, TIME);
        Restarts.minutes(a.union(pipeline.input("b", SCHEMA, TIME.idleAfter(ofSeconds(1)))))
                .to(out);
        a.to(Sinks.forEach(trade -> {
            available.set(50);
            awaitUntil(() -> !blocking || given.get() > 2);
            clock.addAndGet(5 * SECOND);
        }));
        try (Job job =
                pipeline.start(options.clock(clock::get).source("b", source).build())) {
            awaitUntil(() -> job.metrics().operator("b").rowsOut() == 1);
            job.publisher("a").publish(at(100));
            awaitUntil(() -> job.metrics().operator("b").rowsOut() == 50);
            job.finish();
        }
        assertThat(show(out, "window_end", "n")).containsExactly("60 50", "120 1");
    }

    @Test
    void aCheckpointBehindAJoinsFullRingTimesOutAndCompletesOnceTheRingDrains() {
        MemorySink out = Sinks.memory();
        Gate gate = new Gate();
        RowStream right = pipeline.input("right", SCHEMA);
        pipeline.input("left", SCHEMA)
                .onNewThread()
                .filter(trade -> gate.pass())
                .named("stuck")
                .join(right, Join.on("symbol").prefix("r_"))
                .to(out);
        options.parallelism(2).checkpoints(new MemoryDisk().checkpoints(settings -> settings.timeout = ofSeconds(1)));
        int accepted = 1;
        try (Job job = pipeline.start(options.build())) {
            awaitUntil(() -> job.metrics().checkpoints().completed() == 1);
            try (gate) {
                job.publisher("right").publish(at(0));
                job.publisher("left").publish(at(0));
                gate.awaitArrival();
                while (job.metrics().rings().stream()
                                .filter(ring -> ring.usedSlots() == ring.slots())
                                .count()
                        < 2) {
                    accepted += job.publisher("left").offer(row(0)) == Publisher.Offer.ACCEPTED ? 1 : 0;
                }

                assertThatThrownBy(job::checkpoint)
                        .hasMessageContainingAll("not done after 1s", "the ring into stage-2 (", "stuck");
            }
            int all = accepted;
            awaitUntil(() -> out.rows().size() == all);
            awaitUntil(() -> job.metrics().checkpoints().completed() > 1);
        }
    }

    @Test
    void aStageThatWaitsForASlowOneParks() {
        Gate gate = new Gate();
        pipeline.input("in", SCHEMA)
                .flatMap(SCHEMA, (trade, out) -> IntStream.range(0, 100).forEach(i -> out.emit(row(i))))
                .onNewThread()
                .to(Sinks.forEach(trade -> gate.pass()));
        try (Job job = pipeline.start(options.build());
                gate) {
            job.publisher("in").publish(at(0));
            gate.awaitArrival();

            awaitUntil(() -> stage(1).getState() == Thread.State.TIMED_WAITING);
            assertThat(job.metrics().operator("sink").rowsIn()).isOne();
        }
    }

    @Test
    void aStageThatIsToldToSpinNeverParks() {
        AtomicLong polls = new AtomicLong();
        AtomicLong waits = new AtomicLong();
        ThreadMXBean bean = ManagementFactory.getThreadMXBean();
        pipeline.input("in", SCHEMA).to(Sinks.memory());
        // The stage polls this source, so it can count its own waits. One that backs off parks within a hundred polls.
        Source empty = context -> {
            long poll = polls.incrementAndGet();
            if (poll == 1 || poll == 10_000) {
                waits.set(waitsOf(bean, Thread.currentThread()) - waits.get());
            }
            return poll < 10_000 ? Source.Progress.NOTHING : Source.Progress.ENDED;
        };
        pipeline.run(options.idling(Idling.SPIN).source("in", empty).build());

        assertThat(waits).hasValue(0);
    }

    @SuppressWarnings("deprecation") // Thread.threadId() is not in Java 17.
    private static long waitsOf(ThreadMXBean bean, Thread thread) {
        return bean.getThreadInfo(thread.getId()).getWaitedCount();
    }

    private Thread stage(int number) {
        return threads.stream()
                .filter(thread -> thread.getName().endsWith("stage-" + number))
                .findFirst()
                .orElseThrow();
    }
}
