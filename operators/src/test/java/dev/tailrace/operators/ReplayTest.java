package dev.tailrace.operators;

import static dev.tailrace.operators.Expressions.col;
import static dev.tailrace.operators.Expressions.processingTime;
import static dev.tailrace.operators.Trades.SCHEMA;
import static dev.tailrace.operators.Trades.SECOND;
import static dev.tailrace.operators.Trades.at;
import static dev.tailrace.operators.Trades.show;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.core.job.EventTime;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobMetrics;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.row.Schema;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class ReplayTest extends Restarts {
    private final MemorySink replayed = Sinks.memory();

    @Test
    void anIdleDecisionThatMadeARowLateIsReplayed() {
        AtomicLong clock = new AtomicLong();
        Pipeline pipeline = Pipeline.named("idle");
        minutes(pipeline.input("in", SCHEMA, EventTime.of("ts").idleAfter(ofSeconds(1))))
                .output("out");
        try (Job job = pipeline.start(options(settings -> {})
                .inline()
                .publishers("in", "a", "b")
                .clock(clock::get)
                .build())) {
            job.publisher("in", "a").publish(at(1));
            clock.set(5 * SECOND);
            job.publisher("in", "a").publish(at(70));
            job.publisher("in", "b").publish(at(2));
            job.finish();
        }
        JobMetrics metrics = pipeline.run(replay(0, 0, false).parallelism(2).build());

        assertThat(metrics.operator("minutes").lateRows()).isEqualTo(1);
        assertThat(replayed.rows().stream().map(Trades::show)).isEqualTo(out()).containsExactly("60 1", "120 1");
    }

    @Test
    void aReplayCanStartAtACheckpointAndFireWhatTheJournalLeftOpen() {
        long checkpoint;
        try (Job job = start(Restarts::minutes)) {
            publish(job, 1, 61);
            checkpoint = job.checkpoint();
            publish(job, 62);
        }
        pipeline(Restarts::minutes).run(replay(checkpoint, 0, false).build());
        assertThat(replayed.rows()).isEmpty();
        pipeline(Restarts::minutes).run(replay(checkpoint, 0, true).build());
        assertThat(show(replayed, "window_end", "n")).containsExactly("120 2");
    }

    @Test
    void aChangedPipelineGetsTheTicksThatTheJournalLacksFromEventTime() {
        try (Job job = start(Restarts::totals)) {
            publish(job, 5, 3, 8);
        }
        pipeline(trades -> trades.select(col("ts"), processingTime().as("now")))
                .run(replay(0, 0, false).build());
        assertThat(show(replayed, "ts", "now")).containsExactly("5 5", "3 5", "8 8");
    }

    @Test
    void aPacedReplayHoldsARowBackUntilItsTime() {
        try (Job job = start(Restarts::totals)) {
            publish(job, 0, 0, 1_000_000);
        }
        try (Job job =
                pipeline(trades -> trades).start(replay(0, 2, false).inline().build())) {
            assertThat(job.poll()).isEqualTo(2);
            assertThat(job.poll()).isZero();
        }
    }

    @Test
    void inputsThatTheJournalDoesNotHaveAreRefused() {
        try (Job job = start(Restarts::totals)) {
            publish(job, 1);
        }
        Pipeline renamed = Pipeline.named("renamed");
        renamed.input("trades", SCHEMA).output("out");
        refused(() -> renamed.run(replay(0, 0, false).build()), "no input 'trades'", "[in]");
        Pipeline retyped = Pipeline.named("retyped");
        retyped.input("in", Schema.builder().int64("id").build()).output("out");
        refused(() -> retyped.run(replay(0, 0, false).build()), "was recorded as (ts timestamp(9)");
        refused(() -> retyped.run(replay(77, 0, false).build()), "no checkpoint 77");
    }

    private JobOptions.Builder replay(long checkpoint, double speed, boolean finishes) {
        return JobOptions.builder()
                .replay(disk.replay(checkpoint, speed, finishes))
                .sink("out", replayed);
    }
}
