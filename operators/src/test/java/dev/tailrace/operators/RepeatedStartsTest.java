package dev.tailrace.operators;

import static dev.tailrace.operators.Expressions.processingTime;
import static dev.tailrace.operators.Trades.SCHEMA;
import static dev.tailrace.operators.Trades.SECOND;
import static dev.tailrace.operators.Trades.at;
import static dev.tailrace.operators.Trades.show;
import static dev.tailrace.operators.Trades.source;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.core.job.EventTime;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobFailedException;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.job.Recovery;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** Starts that must find what an earlier run left, whatever has happened since. */
class RepeatedStartsTest extends Restarts {
    @Test
    void aSourceCanBeAddedAheadOfANamedStep() {
        try (Job job = start(Restarts::totals)) {
            publish(job, 1);
        }
        Pipeline wider = Pipeline.named("restarts");
        RowStream file = wider.input("file", SCHEMA, EventTime.of("ts"));
        totals(file.union(wider.input("in", SCHEMA, EventTime.of("ts")))).output("out");
        Supplier<JobOptions> options = () -> options(settings -> {})
                .source("file", source(List.of(at(2)), false))
                .build();

        Recovery dryRun = wider.dryRun(options.get());
        assertThat(dryRun.kept()).contains("in", "totals");
        assertThat(dryRun.added()).contains("file");
        try (Job job = wider.start(options.get())) {
            assertThat(job.publisher("in").sequenced()).isOne();
            job.finish();
        }
        assertThat(out()).containsExactly("1", "UPDATE_BEFORE 1", "UPDATE_AFTER 2");
    }

    @Test
    void dyingEverLaterInOneRestoreAfterAnotherLosesAndRepeatsNothing() {
        Job first = start(Restarts::minutes);
        publish(first, 1, 2);
        first.checkpoint();
        publish(first, 3, 61);
        kill(first);

        for (int writes = 0; writes < 30; writes++) {
            disk.killAfter(writes);
            try (Job job = start(Restarts::minutes)) {
                assertThat(job.publisher("in").sequenced()).isEqualTo(4);
            } catch (JobFailedException e) {
                assertThat(disk.isDead()).as("%s", e).isTrue();
            }
        }
        disk.revive();
        try (Job job = start(Restarts::minutes)) {
            job.finish();
        }
        assertThat(out()).containsExactly("60 3", "120 1");
    }

    @Test
    void aReplayGivesTheClockReadingsOfTheLiveRun() {
        AtomicLong clock = new AtomicLong();
        Pipeline pipeline = pipeline(trades -> trades.select(processingTime().as("now")));
        try (Job job = pipeline.start(
                options(settings -> {}).inline().clock(clock::get).build())) {
            for (long second : new long[] {500, 507, 900}) {
                clock.set(second * SECOND);
                publish(job, 1);
            }
        }
        MemorySink replayed = Sinks.memory();
        pipeline.run(JobOptions.builder()
                .replay(disk.replay(0, 0, false))
                .sink("out", replayed)
                .build());

        assertThat(show(replayed, "now")).isEqualTo(out()).containsExactly("500", "507", "900");
    }

    @Test
    void rowsThatACheckpointTakesInSeeTheClock() {
        AtomicLong clock = new AtomicLong();
        Pipeline pipeline = pipeline(trades -> trades.select(processingTime().as("now")));
        try (Job job = pipeline.start(
                options(settings -> {}).inline().clock(clock::get).build())) {
            for (long second : new long[] {500, 900}) {
                clock.set(second * SECOND);
                job.queuedPublisher("in").publish(at(1));
                job.checkpoint();
            }
        }
        assertThat(out()).containsExactly("500", "900");
    }

    @Test
    void aRunThatClosedWithNoInputLeavesNothingForALossOfPowerToTear() {
        try (Job job = start(Restarts::totals)) {
            publish(job, 1);
        }
        Random random = new Random(1);
        for (int run = 0; run < 30; run++) {
            start(Restarts::totals).close();
            disk.losePower(random);
        }
        assertThat(disk.warnings).isEmpty();
    }
}
