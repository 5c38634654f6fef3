package dev.tailrace.operators;

import static dev.tailrace.operators.Aggregates.count;
import static dev.tailrace.operators.Aggregates.first;
import static dev.tailrace.operators.Aggregates.last;
import static dev.tailrace.operators.Aggregates.sum;
import static dev.tailrace.operators.Expressions.col;
import static dev.tailrace.operators.Expressions.processingTime;
import static dev.tailrace.operators.Trades.QTY;
import static dev.tailrace.operators.Trades.SCHEMA;
import static dev.tailrace.operators.Trades.SECOND;
import static dev.tailrace.operators.Trades.TS;
import static dev.tailrace.operators.Trades.at;
import static dev.tailrace.operators.Trades.row;
import static dev.tailrace.operators.Trades.show;
import static dev.tailrace.operators.Trades.source;
import static dev.tailrace.operators.Trades.trade;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.core.io.Source;
import dev.tailrace.core.io.SourceContext;
import dev.tailrace.core.io.Split;
import dev.tailrace.core.job.EventTime;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.job.Publisher;
import dev.tailrace.operators.test.TestJob;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TimeTest {
    private static final EventTime TIME = EventTime.of("ts");

    private final Pipeline pipeline = Pipeline.named("time");
    private final MemorySink out = Sinks.memory();
    private final AtomicLong clock = new AtomicLong();
    private final JobOptions.Builder inline = JobOptions.builder().inline().clock(clock::get);

    @Test
    void aWindowFiresWhenTheWatermarkReachesItsEndAndOnlyThenAreItsRowsLate() {
        MemorySink late = Sinks.memory();
        RowStream counts = countEveryTenSeconds(pipeline.input("in", SCHEMA, TIME.delay(ofSeconds(2))));
        counts.lateRows().to(late);
        try (Job job = pipeline.start(inline.build())) {
            Publisher in = job.publisher("in");
            Stream.of(9, 10, 11, 0).forEach(second -> in.publish(at(second)));
            assertThat(windows()).isEmpty();
            in.publish(at(12));
            assertThat(windows()).containsExactly("10 2");
            in.publish(at(9));
            job.finish();
        }
        assertThat(windows()).containsExactly("10 2", "20 3");
        assertThat(show(late, "ts")).containsExactly("9");
    }

    @Test
    void resultsGoAheadOfTheirWatermarkSoWindowsCascade() {
        pipeline.input("in", SCHEMA, TIME)
                .groupBy("symbol")
                .window(Windows.tumbling(ofSeconds(1)))
                .aggregate(sum("qty").as("qty"))
                .groupBy()
                .window(Windows.tumbling(ofSeconds(60)))
                .aggregate(sum("qty").as("count"))
                .to(out);
        try (Job job = pipeline.start(inline.build())) {
            Stream.of(58, 59, 61).forEach(second -> job.publisher("in").publish(at(second)));
            assertThat(windows()).containsExactly("60 2");
        }
    }

    @Test
    void firstAndLastGoByNanosecondsThenByArrival() {
        pipeline.input("in", SCHEMA, TIME)
                .groupBy()
                .window(Windows.tumbling(ofSeconds(1)))
                .aggregate(first("qty").as("open"), last("qty").as("close"))
                .to(out);
        try (Job job = pipeline.start(inline.build())) {
            long[][] timesAndQuantities = {{400, 1}, {0, 2}, {0, 3}, {400, 4}, {200, 5}};
            for (long[] each : timesAndQuantities) {
                job.publisher("in").publish(row(0).set(TS, each[0]).set(QTY, each[1]));
            }
            job.finish();
        }
        assertThat(show(out, "open", "close")).containsExactly("2 4");
    }

    @Test
    void closeFiresNothing() {
        countEveryTenSeconds(pipeline.input("in", SCHEMA, TIME));
        Job job = pipeline.start();
        job.publisher("in").publish(at(1));
        job.close();
        assertThat(job.metrics().operator("counts").stateEntries()).isEqualTo(1);
        assertThat(windows()).isEmpty();
    }

    @Test
    void theSlowestPublisherHoldsTheWatermark() {
        countEveryTenSeconds(pipeline.input("in", SCHEMA, TIME));
        try (Job job = pipeline.start(inline.publishers("in", "a", "b").build())) {
            job.publisher("in", "a").publish(at(1));
            job.publisher("in", "a").publish(at(100));
            job.publisher("in", "b").publish(at(9));
            assertThat(windows()).isEmpty();
            job.publisher("in", "b").watermark(10 * SECOND);
            assertThat(windows()).containsExactly("10 2");
            job.publisher("in", "a").end();
            job.publisher("in", "b").end();
            job.await();
        }
        assertThat(windows()).containsExactly("10 2", "110 1");
    }

    @Test
    void aQuietInputGoesIdleAndDoesNotPullTimeBackWhenItWakes() {
        countEveryTenSeconds(
                pipeline.input("a", SCHEMA, TIME).union(pipeline.input("b", SCHEMA, TIME.idleAfter(ofSeconds(1)))));
        try (Job job = pipeline.start(inline.build())) {
            job.publisher("a").publish(at(1));
            job.publisher("a").publish(at(25));
            pass(job, ofMillis(999));
            assertThat(windows()).isEmpty();
            pass(job, ofMillis(1));
            assertThat(windows()).containsExactly("10 1");

            job.publisher("b").publish(at(21));
            job.publisher("a").publish(at(50));
            assertThat(job.metrics().operator("counts").watermark()).isEqualTo(25 * SECOND);
            job.publisher("b").publish(at(30));
            assertThat(windows()).containsExactly("10 1", "30 2");
        }
    }

    @Test
    void timeSpentBehindASlowSinkIsNotIdleness() {
        RowStream a = pipeline.input("a", SCHEMA, TIME);
        RowStream b = pipeline.input("b", SCHEMA, TIME.idleAfter(ofSeconds(1)));
        countEveryTenSeconds(a.union(b));
        AtomicReference<Publisher> toB = new AtomicReference<>();
        a.to(Sinks.forEach(row -> {
            assertThat(toB.get().offer(row(2))).isEqualTo(Publisher.Offer.ACCEPTED);
            clock.addAndGet(5 * SECOND);
        }));
        try (Job job = pipeline.start(inline.build())) {
            toB.set(job.queuedPublisher("b"));
            job.poll();
            job.publisher("a").publish(at(100));
            job.poll();
            job.poll();
            assertThat(job.metrics().operator("counts").watermark()).isEqualTo(2 * SECOND);
            assertThat(job.metrics().operator("counts").lateRows()).isZero();
        }
    }

    @Test
    void theClockClosesTheLastWindowOfAQuietFeedButNeverMakesABacklogLate() {
        countEveryTenSeconds(pipeline.input("in", SCHEMA, TIME.followClock(ofSeconds(2))));
        clock.set(1_005 * SECOND);
        try (Job job = pipeline.start(inline.build())) {
            job.poll();
            job.publisher("in").publish(at(1));
            job.poll();
            job.publisher("in").publish(at(2));
            job.publisher("in").publish(at(1_004));
            pass(job, ofMillis(6_999));
            assertThat(windows()).containsExactly("10 2");
            pass(job, ofMillis(1));
            assertThat(windows()).containsExactly("10 2", "1010 1");

            job.publisher("in").caughtUp(false);
            pass(job, ofSeconds(100));
            assertThat(job.metrics().operator("counts").watermark()).isEqualTo(1_010 * SECOND);
        }
    }

    @Test
    void processingTimeMovesInTicksAndNeverGoesBack() {
        pipeline.input("in", SCHEMA).select(processingTime().as("now")).to(out);
        try (Job job = pipeline.start(inline.tickInterval(ofSeconds(2)).build())) {
            for (long second : new long[] {5, 6, 3, 9}) {
                clock.set(second * SECOND);
                job.publisher("in").publish(at(0));
            }
        }
        assertThat(show(out, "now")).containsExactly("4", "6", "6", "8");
    }

    @Test
    void aPlanThatDoesNotUseTheClockNeverReadsIt() {
        countEveryTenSeconds(pipeline.input("in", SCHEMA, TIME));
        try (Job job = pipeline.start(
                JobOptions.builder().clock(clock::incrementAndGet).build())) {
            job.publisher("in").publish(at(1));
            job.finish();
        }
        assertThat(clock).hasValue(0);
    }

    @Test
    void aBacktestReadsFurthestBehindFirstAndItsEventTimeDrivesTheClock() {
        pipeline.input("a", SCHEMA, TIME)
                .union(pipeline.input("b", SCHEMA, TIME))
                .select(col("symbol"), col("ts"), processingTime().as("now"))
                .to(out);
        pipeline.run(JobOptions.builder()
                .source("a", source(List.of(trade(1, "a", 1, 1), trade(5, "a", 1, 1), trade(4, "a", 1, 1)), true))
                .source("b", source(List.of(trade(2, "b", 1, 1), trade(5, "b", 1, 1)), false))
                .build());
        assertThat(show(out, "symbol", "ts", "now")).containsExactly("a 1 1", "b 2 2", "a 5 5", "a 4 5", "b 5 5");
    }

    @Test
    void eachSplitOfASourceHasItsOwnWatermark() {
        countEveryTenSeconds(pipeline.input("in", SCHEMA, TIME));
        Deque<Consumer<SourceContext>> script = new ArrayDeque<>();
        Source source = new Source() {
            @Override
            public void open(SourceContext context) {
                context.split("p0");
                context.split("p1");
            }

            @Override
            public Progress poll(SourceContext context) {
                if (script.isEmpty()) {
                    return Progress.NOTHING;
                }
                script.remove().accept(context);
                return Progress.EMITTED;
            }
        };
        try (Job job = pipeline.start(inline.source("in", source).build())) {
            script.add(context -> context.split("p0").emit(row(50)));
            script.add(context -> context.split("p1").emit(row(1)));
            script.add(context -> context.split("p2").emit(row(15)));
            job.poll();
            assertThat(windows()).isEmpty();
            script.add(context -> context.split("p1").idle());
            job.poll();
            assertThat(windows()).containsExactly("10 1");
            script.add(context -> context.split("p2").end());
            job.poll();
            assertThat(windows()).containsExactly("10 1", "20 1");
        }
    }

    @Test
    void splitsThatComeOneAfterAnotherNeitherStallNorEndTime() {
        countEveryTenSeconds(pipeline.input("in", SCHEMA, TIME));
        Iterator<Integer> files = List.of(0, 1, 2).iterator();
        Source source = context -> {
            if (!files.hasNext()) {
                return Source.Progress.NOTHING;
            }
            int file = files.next();
            Split split = context.split("file-" + file);
            split.emit(row(10L * file));
            split.end();
            return Source.Progress.EMITTED;
        };
        try (Job job = pipeline.start(inline.source("in", source).build())) {
            job.poll();
            assertThat(windows()).containsExactly("10 1", "20 1");
        }
    }

    @Test
    void aRestoreDoesNotTakeABacklogForCaughtUp() {
        pipeline.input("in", SCHEMA, TIME.followClock(ofSeconds(1))).output("out");
        TestJob job = TestJob.of(pipeline).restoringAfterEveryStep().startingAt(1000 * Trades.SECOND);
        job.publish("in", row(5)).publish("in", row(6));
        assertThat(job.metrics().operator("in").watermark()).isEqualTo(6 * Trades.SECOND);
    }

    private RowStream countEveryTenSeconds(RowStream input) {
        RowStream counts = input.groupBy()
                .window(Windows.tumbling(ofSeconds(10)))
                .aggregate(count().as("count"))
                .named("counts");
        counts.to(out);
        return counts;
    }

    private List<String> windows() {
        return show(out, "window_end", "count");
    }

    private void pass(Job job, Duration time) {
        clock.addAndGet(time.toNanos());
        job.poll();
    }
}
