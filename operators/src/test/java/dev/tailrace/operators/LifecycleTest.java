package dev.tailrace.operators;

import static dev.tailrace.operators.Aggregates.count;
import static dev.tailrace.operators.Aggregates.sum;
import static dev.tailrace.operators.Trades.SCHEMA;
import static dev.tailrace.operators.Trades.SYMBOL;
import static dev.tailrace.operators.Trades.at;
import static dev.tailrace.operators.Trades.awaitUntil;
import static dev.tailrace.operators.Trades.row;
import static dev.tailrace.operators.Trades.show;
import static dev.tailrace.operators.Trades.source;
import static dev.tailrace.operators.Trades.trade;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.core.io.BadRecord;
import dev.tailrace.core.io.Sink;
import dev.tailrace.core.io.SinkContext;
import dev.tailrace.core.io.Source;
import dev.tailrace.core.io.SourceContext;
import dev.tailrace.core.job.EventTime;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobFailedException;
import dev.tailrace.core.job.JobMetrics;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.job.Publisher;
import dev.tailrace.core.row.Row;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LifecycleTest {
    private final Pipeline pipeline = Pipeline.named("life");
    private final RowStream trades = pipeline.input("in", SCHEMA, EventTime.of("ts"));
    private final MemorySink out = Sinks.memory();
    private final List<Thread> threads = new CopyOnWriteArrayList<>();
    private final JobOptions.Builder options = JobOptions.builder().threadFactory(task -> {
        Thread thread = new Thread(task);
        threads.add(thread);
        return thread;
    });

    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void aFailureNamesTheOperatorTheRowAndItsPlaceAndReleasesThePublisher(int parallelism) {
        trades.onNewThread()
                .groupBy("symbol")
                .aggregate(sum("qty").as("volume"))
                .named("totals")
                .to(out);
        Job job = pipeline.start(options.parallelism(parallelism).ringSlots(2).build());
        Publisher in = job.publisher("in");
        in.publish(at(1));
        in.publish(trade(2, "A", 1, Long.MAX_VALUE));

        assertThatThrownBy(() -> {
                    while (true) {
                        in.publish(at(3));
                    }
                })
                .isInstanceOf(JobFailedException.class)
                .hasMessageContainingAll("'totals'", "qty=9223372036854775807", "entry 2 of the input log", "volume")
                .hasCauseInstanceOf(ArithmeticException.class);
        assertThat(in.offer(row(4))).isEqualTo(Publisher.Offer.FAILED);
        assertThatThrownBy(job::await).hasMessageContaining("'totals'");
        assertThatThrownBy(job::close).hasMessageContaining("'totals'");
        assertThat(threads).isNotEmpty().noneMatch(Thread::isAlive);
    }

    @Test
    void closeCancelsABlockedJobAtItsDeadlineAndLeavesNoThread() {
        CountDownLatch never = new CountDownLatch(1);
        trades.onNewThread().to((row, context) -> never.await());
        Job job = pipeline.start(options.ringSlots(2).closeTimeout(ofMillis(50)).build());
        CompletableFuture<Void> publishing = CompletableFuture.runAsync(() -> {
            while (true) {
                job.publisher("in").publish(at(1));
            }
        });
        awaitUntil(() -> never.getCount() == 1 && job.metrics().operator("sink").rowsIn() == 1);

        assertThatThrownBy(job::close)
                .isInstanceOf(JobFailedException.class)
                .hasMessageContainingAll("50ms", "life-stage-2");
        assertThatThrownBy(publishing::join).hasMessageContaining("'life'");
        assertThat(threads).hasSize(2).noneMatch(Thread::isAlive);
    }

    @Test
    void aFailureIsNoticedInTheMiddleOfAStormOfWindows() {
        AtomicReference<Job> job = new AtomicReference<>();
        CountDownLatch firing = new CountDownLatch(1);
        trades.groupBy("qty")
                .window(Windows.tumbling(ofSeconds(1)))
                .aggregate(count())
                .named("storm")
                .to(Sinks.forEach(row -> {
                    firing.countDown();
                    awaitUntil(() -> job.get().publisher("in").offer(row(9)) == Publisher.Offer.FAILED);
                }));
        job.set(pipeline.start(options.closeTimeout(ofMillis(1)).build()));
        IntStream.range(0, 1_000).forEach(qty -> job.get().publisher("in").publish(trade(0, "A", 1, qty)));
        job.get().publisher("in").publish(at(1));
        awaitUntil(() -> firing.getCount() == 0);

        assertThatThrownBy(job.get()::close).hasMessageContaining("cancelled");
        assertThat(job.get().metrics().operator("storm").rowsOut()).isEqualTo(1);
    }

    @Test
    void anIdleJobParksItsThreadsWhichAreNamed() {
        trades.groupBy("symbol").aggregate(count()).to(out);
        try (Job job = pipeline.start(options.parallelism(2).build())) {
            threads.forEach(thread -> awaitUntil(() -> thread.getState() == Thread.State.TIMED_WAITING));
            assertThat(job.await(Duration.ZERO)).isFalse();
        }
        assertThat(threads)
                .extracting(Thread::getName)
                .containsExactlyInAnyOrder(
                        "tailrace-life-stage-1",
                        "tailrace-life-stage-2.1",
                        "tailrace-life-stage-2.2",
                        "tailrace-life-stage-3");
    }

    @Test
    void aSinkIsToldOfEachStepInItsLife() {
        List<String> calls = new ArrayList<>();
        trades.output("log");
        pipeline.run(options.source("in", source(List.of(at(1), at(2)), false))
                .sink("log", logging(calls))
                .build());
        assertThat(calls).containsExactly("open log", "write 1", "end", "write 2", "end", "flush", "close true");
    }

    @Test
    void whenOneSinkDoesNotOpenTheOthersAreClosed() {
        List<String> calls = new ArrayList<>();
        trades.output("log");
        trades.to(new Sink() {
            @Override
            public void open(SinkContext context) throws IOException {
                throw new IOException("no such folder");
            }

            @Override
            public void write(Row row, SinkContext context) {}
        });
        assertThatThrownBy(
                        () -> pipeline.start(options.sink("log", logging(calls)).build()))
                .isInstanceOf(JobFailedException.class)
                .hasMessageContainingAll("to open 'sink'", "no such folder");
        assertThat(calls).containsExactly("open log", "close false");
        assertThat(threads).noneMatch(Thread::isAlive);
    }

    @Test
    void closeInterruptsABlockedSourceAndKeepsWhatItHadGiven() {
        AtomicBoolean closed = new AtomicBoolean();
        CountDownLatch blocked = new CountDownLatch(1);
        trades.to(out);
        Source source = new Source() {
            @Override
            public boolean blocking() {
                return true;
            }

            @Override
            public Progress poll(SourceContext context) throws InterruptedException {
                context.emit(row(1));
                blocked.countDown();
                new CountDownLatch(1).await();
                return Progress.NOTHING;
            }

            @Override
            public void close() {
                closed.set(true);
            }
        };
        Job job = pipeline.start(options.source("in", source).build());
        awaitUntil(() -> blocked.getCount() == 0);
        job.close();
        assertThat(show(out, "ts")).containsExactly("1");
        assertThat(closed).isTrue();
        assertThat(threads).noneMatch(Thread::isAlive);
    }

    @Test
    void rowsFromAPollThatNeverReturnsStillArrive() {
        Semaphore never = new Semaphore(0);
        trades.to(out);
        Job job = pipeline.start(options.source("in", new Source() {
                    @Override
                    public boolean blocking() {
                        return true;
                    }

                    @Override
                    public Progress poll(SourceContext context) {
                        context.emit(row(1));
                        never.acquireUninterruptibly();
                        return Progress.NOTHING;
                    }
                })
                .build());
        awaitUntil(never::hasQueuedThreads);
        job.finish();
        never.release();
        assertThat(show(out, "ts")).containsExactly("1");
    }

    @Test
    void anInterruptDuringCloseStillEndsTheJob() throws InterruptedException {
        trades.to((row, context) -> new CountDownLatch(1).await());
        Job job = pipeline.start(options.closeTimeout(ofMillis(200)).build());
        job.publisher("in").publish(at(1));
        AtomicBoolean stillInterrupted = new AtomicBoolean();
        Thread closing = new Thread(() -> {
            assertThatThrownBy(job::close).hasMessageContaining("cancelled");
            stillInterrupted.set(Thread.interrupted());
        });
        closing.start();
        awaitUntil(() -> closing.getState() == Thread.State.TIMED_WAITING);
        closing.interrupt();
        closing.join();
        assertThat(stillInterrupted).isTrue();
        assertThat(threads).noneMatch(Thread::isAlive);
    }

    @Test
    void aBadRecordFailsTheJobOrIsDivertedWithItsBytes() {
        trades.to(out);
        Source source = context -> {
            context.emit(row(1));
            context.reject("feed, line 2", "'x' is not a price", new byte[] {'x'});
            context.emit(row(3).set(SYMBOL, "s".repeat(100)));
            context.emit(row(4));
            return Source.Progress.ENDED;
        };
        assertThatThrownBy(() ->
                        pipeline.run(JobOptions.builder().source("in", source).build()))
                .hasMessageContaining("input 'in': feed, line 2: 'x' is not a price");

        List<BadRecord> diverted = new ArrayList<>();
        JobMetrics metrics = pipeline.run(options.source("in", source)
                .maxRowBytes(64)
                .divertBadRecords(diverted::add)
                .build());
        assertThat(show(out, "ts")).containsExactly("1", "1", "4");
        assertThat(metrics.operator("in").badRecords()).isEqualTo(2);
        assertThat(diverted.get(0).bytes()).containsExactly('x');
        assertThat(diverted.get(1).reason()).contains("over the limit of 64");
    }

    private static Sink logging(List<String> calls) {
        return new Sink() {
            @Override
            public void open(SinkContext context) {
                calls.add("open " + context.output());
            }

            @Override
            public void write(Row row, SinkContext context) {
                calls.add("write " + context.sequence());
            }

            @Override
            public void endOfChange(SinkContext context) {
                calls.add("end");
            }

            @Override
            public void flush(SinkContext context) {
                calls.add("flush");
            }

            @Override
            public void close(SinkContext context) {
                calls.add("close " + context.finished());
            }
        };
    }
}
