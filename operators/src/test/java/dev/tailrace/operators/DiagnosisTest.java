package dev.tailrace.operators;

import static dev.tailrace.operators.Aggregates.count;
import static dev.tailrace.operators.Expressions.col;
import static dev.tailrace.operators.Trades.SECOND;
import static dev.tailrace.operators.Trades.at;
import static dev.tailrace.operators.Trades.awaitUntil;
import static dev.tailrace.operators.Trades.row;
import static dev.tailrace.operators.Trades.trade;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.core.internal.control.Scheduler;
import dev.tailrace.core.internal.runtime.Launcher;
import dev.tailrace.core.io.Source;
import dev.tailrace.core.job.Diagnosis.Finding;
import dev.tailrace.core.job.Diagnosis.Topic;
import dev.tailrace.core.job.EventTime;
import dev.tailrace.core.job.Idling;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.job.JobState;
import dev.tailrace.core.job.Publisher;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;
import org.agrona.concurrent.IdleStrategy;
import org.junit.jupiter.api.Test;

class DiagnosisTest {
    private final Pipeline pipeline = Pipeline.named("desk");
    private final AtomicLong skipped = new AtomicLong();

    @Test
    void namesASilentPublisherAndTheWindowThatWaitsForIt() {
        bars(input("trades"));
        try (Job job = start(options().inline().publishers("trades", "north", "south"))) {
            job.publisher("trades", "north").publish(at(3));
            job.publisher("trades", "north").publish(at(25));

            assertThat(problem(job, Topic.WATERMARK).text())
                    .contains(
                            "Input 'trades' has no watermark yet",
                            "publisher 'south'",
                            "has sent no row",
                            "'north' has reached 1970-01-01T00:00:25Z",
                            "idleAfter");
            assertThat(only(job, Topic.NEXT_RESULT).text())
                    .contains("'bars' is due at 1970-01-01T00:00:10Z", "has not begun", "publisher 'south'");

            job.publisher("trades", "south").publish(at(6));
            assertThat(only(job, Topic.WATERMARK).text())
                    .endsWith("which has just moved it. 'north' has reached 1970-01-01T00:00:25Z.");
            assertThat(problems(job)).isEmpty();
            assertThat(only(job, Topic.NEXT_RESULT).text()).contains("which is at 1970-01-01T00:00:06Z, 4 s short");

            skipped.addAndGet(ofMinutes(10).toNanos());
            assertThat(problem(job, Topic.WATERMARK).text())
                    .contains("publisher 'south'", "silent since 10 min ago, at 1970-01-01T00:50:00Z");

            job.publisher("trades", "south").idle();
            job.publisher("trades", "north").publish(at(26));
            assertThat(problems(job)).isEmpty();
            assertThat(only(job, Topic.NEXT_RESULT).text())
                    .contains("due at 1970-01-01T00:00:30Z", "publisher 'north'");
        }
    }

    @Test
    void followsTheWatermarkUpstreamToTheSilentInput() {
        bars(input("trades").union(input("fills").where(col("qty").gt(0))));
        try (Job job = start(options().parallelism(2))) {
            job.publisher("trades").publish(at(3));
            // The row reaches the window before its watermark reaches the union.
            awaitUntil(() -> job.metrics().operator("bars").timers() == 1
                    && !problems(job).isEmpty());

            assertThat(problem(job, Topic.WATERMARK).subject()).isEqualTo("fills");
            assertThat(only(job, Topic.NEXT_RESULT).text()).contains("input 'fills'");
        }
    }

    @Test
    void aTimerAtTheWatermarkIsNotCalledShortOfIt() {
        input("trades")
                .join(input("quotes"), Join.asOf("symbol").prefix("quote_"))
                .to(Sinks.memory());
        try (Job job = start(options().inline())) {
            job.publisher("quotes").publish(at(3));
            job.publisher("trades").publish(at(3));
            assertThat(only(job, Topic.NEXT_RESULT).text()).contains("has only just reached that time");
        }
    }

    @Test
    void tellsRowsThatMoveNoWatermarkFromSilence() {
        bars(pipeline.input("trades", Trades.SCHEMA, EventTime.of("ts").unordered()));
        try (Job job = start(options().inline())) {
            job.publisher("trades").publish(at(3));
            assertThat(problem(job, Topic.WATERMARK).text()).contains("whose rows have not moved it");
        }
    }

    @Test
    void namesASlowSinkBehindOtherFullRings() {
        Gate gate = new Gate();
        RowStream trades = input("trades").onNewThread().where(col("qty").gt(0)).onNewThread();
        trades.output("quick");
        trades.output("ledger");
        try (Job job = start(options()
                        .ringSlots(8)
                        .sink("quick", Sinks.memory())
                        .sink("ledger", Sinks.forEach(row -> gate.pass())));
                gate) {
            fillUp(job, 3);
            gate.awaitArrival();

            Finding finding = problem(job, Topic.BOTTLENECK);
            assertThat(finding.subject()).isEqualTo("ledger");
            assertThat(finding.text())
                    .contains("The bottleneck is stage-3", "8 of 8 slots", "inside the sink of output 'ledger'");
        }
    }

    @Test
    void aPublisherBehindAStuckSinkIsNotCalledSilent() {
        Gate gate = new Gate();
        barsOnAThreadOfTheirOwn(gate);
        try (Job job = start(options().ringSlots(8));
                gate) {
            Publisher trades = job.publisher("trades");
            AtomicLong time = new AtomicLong();
            awaitUntil(() -> trades.offer(row(time.addAndGet(10))) == Publisher.Offer.FULL && isBlocked(job));
            assertOnlyTheSinkIsBlamed(job, gate);
        }
    }

    @Test
    void aSourceBehindAStuckSinkIsNotCalledSilent() {
        Gate gate = new Gate();
        barsOnAThreadOfTheirOwn(gate);
        AtomicLong time = new AtomicLong();
        Source source = context -> {
            context.emit(row(time.addAndGet(10)));
            return Source.Progress.EMITTED;
        };
        try (Job job = start(options().ringSlots(8).source("trades", source));
                gate) {
            assertOnlyTheSinkIsBlamed(job, gate);
        }
    }

    @Test
    void namesTheSinkThatHoldsAnInlineJob() throws InterruptedException {
        Gate gate = new Gate();
        input("trades").output("ledger");
        try (Job job = start(options().inline().sink("ledger", Sinks.forEach(row -> gate.pass())))) {
            Thread owner = new Thread(() -> job.publisher("trades").publish(at(1)));
            try (gate) {
                owner.start();
                gate.awaitArrival();
                job.metrics();
                skipped.addAndGet(ofMinutes(10).toNanos());
                assertThat(problem(job, Topic.BOTTLENECK).text())
                        .contains("output 'ledger'", "one call that has lasted 10");
            }
            owner.join();
            assertThat(problems(job)).isEmpty();
        }
    }

    @Test
    void blamesAParallelStageAndNotTheMergeThatWaitsForIt() {
        Gate gate = new Gate();
        Processor slow = pipeline.processor("slow", Trades.SCHEMA);
        slow.on(input("trades").groupBy("symbol"), (row, context) -> gate.pass());
        slow.to(Sinks.memory());
        try (Job job = start(options().ringSlots(8).parallelism(2));
                gate) {
            fillUp(job, 2);
            assertThat(problem(job, Topic.BOTTLENECK).text()).contains("The bottleneck is stage-2.", "It runs 'slow'");
        }
    }

    @Test
    void namesAFarFutureTimestampAndCountsTheRowsThatItMadeLate() {
        bars(input("trades"));
        try (Job job = start(options().inline())) {
            Publisher trades = job.publisher("trades");
            trades.publish(at(1));
            trades.publish(at(4_102_444_800L));
            assertThat(problem(job, Topic.TIME_JUMP).text())
                    .contains("2100-01-01T00:00:00Z", "130 years in the future", "row 2 jumped");

            trades.publish(at(2));
            trades.publish(at(3));
            assertThat(problem(job, Topic.TIME_JUMP).text())
                    .contains(
                            "Row 2 of the publisher of input 'trades'",
                            "2100-01-01T00:00:00Z",
                            "1970-01-01T00:00:03Z",
                            "limitJumps");
            assertThat(problem(job, Topic.DROPPED).text()).contains("'bars' has left out 2 rows as late");
        }
    }

    @Test
    void aStragglerAfterANightIsNoJump() {
        bars(input("trades"));
        try (Job job = start(options().inline())) {
            LongStream.of(1, 60_000, 59_900)
                    .forEach(second -> job.publisher("trades").publish(at(second)));
            assertThat(problems(job)).extracting(Finding::topic).containsExactly(Topic.DROPPED);

            skipped.addAndGet(ofMinutes(10).toNanos());
            assertThat(only(job, Topic.DROPPED).isProblem()).isFalse();
        }
    }

    @Test
    void namesAStageThatCannotKeepUpWithASourceThatItPolls() {
        input("trades").to(Sinks.forEach(row -> {}));
        Source endless = context -> {
            context.emit(row(1));
            return Source.Progress.EMITTED;
        };
        try (Job job = start(options().inline().source("trades", endless))) {
            skipped.addAndGet(ofMinutes(10).toNanos());
            job.poll();
            assertThat(problem(job, Topic.BOTTLENECK).text())
                    .contains("stage-1: it has not run out of input for 10 min");
        }
    }

    @Test
    void namesAFilterThatPassesNothing() {
        input("trades").where(col("qty").gt(100)).named("large").to(Sinks.memory());
        try (Job job = start(options().inline())) {
            job.publisher("trades").publish(at(1));
            assertThat(only(job, Topic.DROPPED).text()).startsWith("'large' has taken 1 row and passed on none.");
        }
    }

    @Test
    void aFailedJobSaysSoWithoutItsRow() {
        input("trades").to(Sinks.forEach(row -> {
            throw new IllegalStateException("hunter2");
        }));
        Job job = start(options().inline());
        assertThatThrownBy(() -> job.publisher("trades").publish(trade(1, "SECRET", 1, 1)))
                .hasMessageContaining("SECRET");

        assertThat(job.state()).isEqualTo(JobState.FAILED);
        assertThat(problem(job, Topic.JOB).text()).contains("has failed");
        assertThat(job.diagnose().toString()).doesNotContain("SECRET", "hunter2");
    }

    @Test
    void reportsACheckpointThatFailed() {
        MemoryDisk disk = new MemoryDisk();
        bars(input("trades"));
        try (Job job = start(options().checkpoints(disk.checkpoints(settings -> {})))) {
            disk.fillUp(name -> !name.contains("journal"));
            assertThatThrownBy(job::checkpoint).isInstanceOf(IllegalStateException.class);
            assertThat(problem(job, Topic.CHECKPOINTS).text()).contains("1 attempt failed");

            disk.fillUp(name -> false);
            job.checkpoint();
            assertThat(only(job, Topic.CHECKPOINTS).isProblem()).isFalse();
        }
    }

    private RowStream input(String name) {
        return pipeline.input(name, Trades.SCHEMA, EventTime.of("ts"));
    }

    private static void bars(RowStream trades) {
        trades.groupBy("symbol")
                .window(Windows.tumbling(ofSeconds(10)))
                .aggregate(count())
                .named("bars")
                .to(Sinks.memory());
    }

    private void barsOnAThreadOfTheirOwn(Gate gate) {
        input("trades")
                .onNewThread()
                .groupBy("symbol")
                .window(Windows.tumbling(ofSeconds(10)))
                .aggregate(count())
                .to(Sinks.forEach(row -> gate.pass()));
    }

    private void assertOnlyTheSinkIsBlamed(Job job, Gate gate) {
        gate.awaitArrival();
        awaitUntil(() -> {
            skipped.addAndGet(ofSeconds(10).toNanos());
            return only(job, Topic.WATERMARK).text().contains("the job itself is held up") && isBlocked(job);
        });
        skipped.addAndGet(ofSeconds(10).toNanos());
        assertThat(problems(job)).extracting(Finding::topic).containsExactly(Topic.BOTTLENECK);
        assertThat(only(job, Topic.NEXT_RESULT).text())
                .contains("the wait is inside the job")
                .doesNotContain("held by");
    }

    private static boolean isBlocked(Job job) {
        return job.metrics().rings().stream().allMatch(ring -> ring.usedSlots() == ring.slots());
    }

    private static JobOptions.Builder options() {
        return JobOptions.builder().clock(() -> 3600 * SECOND);
    }

    /** On real threads, with elapsed time that only the test moves. */
    private Job start(JobOptions.Builder options) {
        Scheduler real = Scheduler.of(Thread::new);
        return Launcher.start(pipeline.graph(), options.build(), new Scheduler() {
            @Override
            public Thread newThread(Runnable task) {
                return real.newThread(task);
            }

            @Override
            public IdleStrategy newIdleStrategy(Idling idling) {
                return real.newIdleStrategy(idling);
            }

            @Override
            public long nanoTime() {
                return skipped.get();
            }
        });
    }

    private static void fillUp(Job job, int rings) {
        awaitUntil(() -> job.publisher("trades").offer(row(1)) == Publisher.Offer.FULL
                && job.metrics().rings().stream()
                                .filter(ring -> ring.usedSlots() == ring.slots())
                                .count()
                        >= rings);
    }

    private static List<Finding> problems(Job job) {
        return job.diagnose().findings().stream().filter(Finding::isProblem).toList();
    }

    private static Finding problem(Job job, Topic topic) {
        return one(job, problems(job), topic);
    }

    private static Finding only(Job job, Topic topic) {
        return one(job, job.diagnose().findings(), topic);
    }

    private static Finding one(Job job, List<Finding> findings, Topic topic) {
        List<Finding> found =
                findings.stream().filter(finding -> finding.topic() == topic).toList();
        assertThat(found).as("%s in:%n%s", topic, job.diagnose()).hasSize(1);
        return found.get(0);
    }
}
