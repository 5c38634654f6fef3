package dev.tailrace.operators;

import static dev.tailrace.operators.Trades.QTY;
import static dev.tailrace.operators.Trades.SECOND;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.core.internal.plan.SinkBatching;
import dev.tailrace.core.internal.runtime.Launcher;
import dev.tailrace.core.io.OutputMode;
import dev.tailrace.core.io.ResultBatch;
import dev.tailrace.core.io.ResultNumber;
import dev.tailrace.core.io.Sink;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobFailedException;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.job.Publisher;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.test.TestJob;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BatchSinkTest extends Restarts {
    private final List<String> batches = new ArrayList<>();

    /** A trade of quantity n makes one change of the rows 1 to n. */
    private static RowStream spread(RowStream trades) {
        Schema result = Schema.builder().int64("i").build();
        return trades.flatMap(result, (trade, out) -> {
            for (long i = 1; i <= trade.get(QTY); i++) {
                out.emit(out.newRow().setObject("i", i));
            }
        });
    }

    private static List<String> rows(ResultBatch batch) {
        return IntStream.range(0, batch.size())
                .mapToObj(i -> Trades.show(batch.row(i)))
                .toList();
    }

    private void record(ResultBatch batch) {
        batches.add(batch.id().sequence() + ":" + rows(batch));
    }

    private static TestJob publish(TestJob job, long... quantities) {
        Arrays.stream(quantities).forEach(qty -> job.publish("in", 0, "A", 1, qty));
        return job;
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aCountNeverSplitsAChange(boolean restoring) {
        TestJob job = TestJob.of(pipeline(BatchSinkTest::spread))
                .restoringAfterEveryStep(restoring)
                .sink("out", Sinks.batches(4, this::record));
        publish(job, 1, 3, 2, 3, 1, 1, 5, 2).finish().expectNoState();
        assertThat(batches)
                .containsExactly(
                        "1:[1, 1, 2, 3]", "5:[1, 2]", "7:[1, 2, 3, 1]", "11:[1]", "12:[1, 2, 3, 4, 5]", "17:[1, 2]");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void noRowWaitsLongerThanTheInterval(boolean restoring) {
        TestJob job = TestJob.of(pipeline(BatchSinkTest::spread))
                .restoringAfterEveryStep(restoring)
                .sink("out", Sinks.batches(100, ofSeconds(5), this::record));
        publish(publish(job.clock(7 * SECOND), 1).clock(11 * SECOND), 2).clock(12 * SECOND - 1);
        assertThat(batches).isEmpty();
        job.clock(12 * SECOND).clock(99 * SECOND).expectNoState();
        assertThat(batches).containsExactly("1:[1, 1, 2]");
    }

    @Test
    void rowsKeepTheirKindsInEachMode() {
        for (OutputMode mode : List.of(OutputMode.RETRACT, OutputMode.UPDATE)) {
            Pipeline pipeline = pipeline(trades -> trades.groupBy("symbol").aggregate(Aggregates.sum("qty")));
            publish(
                            TestJob.of(pipeline)
                                    .restoringAfterEveryStep()
                                    .sink("out", Sinks.batches(mode, 9, null, this::record)),
                            1,
                            2)
                    .finish();
        }
        assertThat(batches)
                .containsExactly("1:[A 1, UPDATE_BEFORE A 1, UPDATE_AFTER A 3]", "1:[A 1, UPDATE_AFTER A 3]");
    }

    /** The store is idempotent on the id. With {@code fsync} the crashes are also losses of power. */
    @Property(tries = 30, seed = "4")
    void throughCrashesAnIdAlwaysHasTheSameRows(@ForAll long seed, @ForAll boolean fsync) {
        Random random = new Random(seed);
        MemoryDisk crashing = new MemoryDisk();
        Map<ResultNumber, List<String>> store = new LinkedHashMap<>();
        List<String> conflicts = new ArrayList<>();
        Sink sink = Sinks.batches(7, ofSeconds(3), batch -> {
            List<String> known = store.putIfAbsent(batch.id(), rows(batch));
            if (known != null && !known.equals(rows(batch))) {
                conflicts.add(batch.id() + " was " + known + " and is " + rows(batch));
            }
        });
        Pipeline pipeline = pipeline(trades -> trades.select("qty"));
        AtomicLong clock = new AtomicLong();
        for (int attempt = 0; ; attempt++) {
            crashing.killAfter(attempt < 8 ? random.nextInt(1, 120) : Long.MAX_VALUE);
            Simulation simulation = new Simulation(random.nextLong());
            JobOptions.Builder options = JobOptions.builder()
                    .clock(clock::get)
                    .sink("out", sink)
                    .checkpoints(crashing.checkpoints(settings -> {
                        settings.interval = Duration.ofNanos(1 + random.nextInt(200));
                        settings.fsync = fsync;
                    }));
            try (Job job = Launcher.start(
                    pipeline.graph(), (random.nextBoolean() ? options.inline() : options).build(), simulation)) {
                Publisher in = job.publisher("in");
                for (long next = in.sequenced(); next < 100; next++) {
                    clock.addAndGet(random.nextInt(3) * SECOND / 2);
                    in.publish(Trades.trade(0, "A", 1, next));
                    simulation.pause(1);
                }
                job.finish();
                break;
            } catch (JobFailedException e) {
                assertThat(crashing.isDead()).as("%s", e).isTrue();
                if (fsync) {
                    crashing.losePower(random);
                }
            }
        }
        assertThat(conflicts).isEmpty();
        // A torn journal opens a new epoch, in which rows may come again.
        if (store.keySet().stream().allMatch(id -> id.epoch() == 1)) {
            assertThat(store.values().stream().mapToInt(List::size).sum()).isEqualTo(100);
        }
        assertThat(store.values().stream().flatMap(List::stream).distinct())
                .containsExactlyElementsOf(
                        IntStream.range(0, 100).mapToObj(Integer::toString).toList());
    }

    @Test
    void withFsyncABatchWaitsForItsTickToBeOnDisk() {
        AtomicLong clock = new AtomicLong();
        Job job = pipeline(BatchSinkTest::spread)
                .start(JobOptions.builder()
                        .inline()
                        .clock(clock::get)
                        .checkpoints(disk.checkpoints(settings -> settings.fsync = true))
                        .sink("out", Sinks.batches(9, ofSeconds(1), this::record))
                        .build());
        job.publisher("in").publish(Trades.at(0));
        job.checkpoint();
        // The tick is written, and then cannot be forced.
        disk.killAfter(1);
        clock.set(SECOND);
        assertThatThrownBy(() -> {
                    job.poll();
                    job.close();
                })
                .isInstanceOf(JobFailedException.class);
        assertThat(batches).isEmpty();
    }

    @Test
    void closingAJobWithNoCheckpointsHandsOverWhatWaits() {
        try (Job job = pipeline(BatchSinkTest::spread)
                .start(JobOptions.builder()
                        .sink("out", Sinks.batches(9, this::record))
                        .build())) {
            job.publisher("in").publish(Trades.trade(0, "A", 1, 2));
        }
        assertThat(batches).containsExactly("1:[1, 2]");
    }

    @Test
    void aHandlerThatFailsIsNotCalledAgain() {
        Sink sink = Sinks.batches(2, batch -> {
            record(batch);
            throw new IOException("The store is down");
        });
        Job job = pipeline(BatchSinkTest::spread)
                .start(JobOptions.builder().inline().sink("out", sink).build());
        refused(() -> job.publisher("in").publish(Trades.trade(0, "A", 1, 2)), "'out'", "The store is down");
        assertThat(batches).hasSize(1);
    }

    @Test
    void limitsAndStaleUseAreRefused() {
        assertThatThrownBy(() -> Sinks.batches(0, this::record)).hasMessageContaining("from 1 to 10000000");
        assertThatThrownBy(() -> Sinks.batches(1, Duration.ZERO, this::record)).hasMessageContaining("interval");
        assertThatThrownBy(() -> Sinks.batches(OutputMode.COMPLETE, 1, null, this::record))
                .hasMessageContaining("Sinks.complete");

        List<ResultBatch> kept = new ArrayList<>();
        List<Row> keptRows = new ArrayList<>();
        Sink sink = new SinkBatching(
                OutputMode.APPEND,
                2,
                null,
                batch -> {
                    kept.add(batch);
                    keptRows.add(batch.row(0));
                },
                3);
        TestJob job = publish(TestJob.of(pipeline(BatchSinkTest::spread)).sink("out", sink), 3);
        assertThatThrownBy(() -> kept.get(0).row(0)).hasMessageContaining("only during the call");
        assertThatThrownBy(() -> keptRows.get(0).kind()).hasMessageContaining("row.copy()");
        refused(() -> publish(job, 4), "more than 3 rows");
    }
}
