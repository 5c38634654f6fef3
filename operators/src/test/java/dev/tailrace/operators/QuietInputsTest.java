package dev.tailrace.operators;

import static dev.tailrace.operators.Expressions.col;
import static dev.tailrace.operators.Trades.SCHEMA;
import static dev.tailrace.operators.Trades.SECOND;
import static dev.tailrace.operators.Trades.at;
import static dev.tailrace.operators.Trades.row;
import static dev.tailrace.operators.Trades.show;
import static dev.tailrace.operators.Trades.source;
import static dev.tailrace.operators.Trades.trade;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.core.io.Source;
import dev.tailrace.core.job.EventTime;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobOptions;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class QuietInputsTest {
    private static final EventTime TIME = EventTime.of("ts");

    private final Pipeline pipeline = Pipeline.named("quiet");
    private final MemorySink out = Sinks.memory();
    private final AtomicLong clock = new AtomicLong();
    private final JobOptions.Builder inline = JobOptions.builder().inline().clock(clock::get);

    @Test
    void anInputThatNeverSendsShowsAsTheOneBehindUntilItsHeartbeatsMoveTime() {
        Restarts.minutes(pipeline.input("a", SCHEMA, TIME)
                        .union(pipeline.input("b", SCHEMA, TIME.delay(Duration.ofSeconds(5)))))
                .to(out);
        try (Job job = pipeline.start(inline.build())) {
            LongStream.rangeClosed(1, 100).forEach(second -> job.publisher("a").publish(at(second)));
            assertThat(job.metrics().operator("a").watermark()).isEqualTo(100 * SECOND);
            assertThat(job.metrics().operator("b").watermark()).isEqualTo(Long.MIN_VALUE);
            job.publisher("b").heartbeat(64 * SECOND);
            assertThat(bars()).isEmpty();
            job.publisher("b").heartbeat(65 * SECOND);
            assertThat(bars()).containsExactly("60 59");
        }
    }

    @Test
    void aSourcesHeartbeatsCloseWindows() {
        Restarts.minutes(pipeline.input("in", SCHEMA, TIME.delay(Duration.ofSeconds(5))))
                .to(out);
        Source source = context -> {
            if (clock.get() == 0) {
                context.emit(row(1));
            }
            context.heartbeat(clock.addAndGet(1));
            return Source.Progress.NOTHING;
        };
        try (Job job = pipeline.start(
                JobOptions.builder().inline().source("in", source).build())) {
            job.poll();
            clock.set(64 * SECOND);
            job.poll();
            assertThat(bars()).isEmpty();
            clock.set(65 * SECOND);
            job.poll();
            assertThat(bars()).containsExactly("60 1");
        }
    }

    @Test
    void rowsThatAFilterRejectsStillCloseTheLastWindow() {
        Restarts.minutes(pipeline.input("in", SCHEMA, TIME).where(col("qty").gt(0)))
                .to(out);
        try (Job job = pipeline.start(inline.build())) {
            job.publisher("in").publish(at(58));
            job.publisher("in").publish(trade(60, "A", 1, 0));
            assertThat(bars()).containsExactly("60 1");
        }
    }

    @Test
    void aFileThatEndsWhileTheOtherInputIsIdleEndsTime() {
        Restarts.minutes(pipeline.input("file", SCHEMA, TIME).union(pipeline.input("live", SCHEMA, TIME)))
                .to(out);
        try (Job job = pipeline.start(
                inline.source("file", source(List.of(at(1)), false)).build())) {
            job.publisher("live").idle();
            job.poll();
            assertThat(bars()).containsExactly("60 1");
        }
    }

    @Test
    void historyThenLiveLosesNothingWhenTheLiveInputFollowsTheClock() {
        RowStream live = pipeline.input("live", SCHEMA, TIME.followClock(Duration.ofSeconds(2)));
        Restarts.minutes(pipeline.input("file", SCHEMA, TIME).union(live)).to(out);
        clock.set(130 * SECOND);
        try (Job job = pipeline.start(inline.source("file", source(List.of(at(1), at(61), at(121)), false))
                .build())) {
            job.publisher("live").caughtUp(true);
            job.poll();
            assertThat(bars()).containsExactly("60 1", "120 1");
            job.publisher("live").publish(at(130));
            clock.set(182 * SECOND);
            job.poll();
            assertThat(bars()).containsExactly("60 1", "120 1", "180 2");
        }
    }

    private List<String> bars() {
        return show(out, "window_end", "n");
    }
}
