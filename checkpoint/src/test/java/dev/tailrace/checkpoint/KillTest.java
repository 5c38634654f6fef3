package dev.tailrace.checkpoint;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.core.job.EventTime;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.row.Row;
import dev.tailrace.files.Csv;
import dev.tailrace.operators.Pipeline;
import dev.tailrace.operators.Sinks;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Kills real JVMs. {@code -Dtailrace.kills} is the total over the four cases, and {@code -Dtailrace.seed} picks the moments. */
@Timeout(value = 1, unit = TimeUnit.HOURS)
class KillTest {
    private static final int KILLS = Math.max(1, Integer.getInteger("tailrace.kills", 12) / 4);
    private static final long SEED = Long.getLong("tailrace.seed", 1);
    private static final int TRADES_PER_KILL = 8_000;
    private static final int TRADES = (KILLS + 2) * TRADES_PER_KILL;
    private static final int KILLED = 128 + 9;

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void aFileGivesWhatAnUninterruptedRunGives(int parallelism) throws Exception {
        Path file = folder.resolve("trades.csv");
        try (Job job = Trades.copying()
                .start(JobOptions.builder().sink("out", Csv.sink(file)).build())) {
            Trades.publish(job, 0, TRADES);
            job.finish();
        }

        killAndFinish("file", parallelism);

        assertRecordedIs(run(JobOptions.builder().source("trades", Csv.source(file))));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void twoPublishersGiveWhatAReplayOfTheirJournalGives(int parallelism) throws Exception {
        killAndFinish("live", parallelism);

        Journal journal = Journal.in(folder.resolve("state"));
        assertRecordedIs(run(JobOptions.builder().replay(journal)));
        int[] times = new int[TRADES];
        Pipeline counting = Pipeline.named("count");
        counting.input("trades", Trades.SCHEMA, EventTime.of("ts"))
                .to(Sinks.forEach(row -> times[(int) row.get(Trades.QTY)]++));
        counting.run(JobOptions.builder().replay(journal).build());
        assertThat(times).containsOnly(1);
    }

    private void killAndFinish(String input, int parallelism) throws Exception {
        SplittableRandom random = new SplittableRandom(SEED * 31 + input.hashCode() + parallelism);
        for (int kill = 0; kill < KILLS; kill++) {
            long mark = (long) kill * TRADES_PER_KILL + random.nextInt(TRADES_PER_KILL);
            boolean duringRestore = kill % 3 == 1;
            ChildJvm child = start(input, parallelism, mark, mark + TRADES_PER_KILL);
            try (child) {
                child.awaitOutput(duringRestore ? CrashingJob.RESTORING : CrashingJob.REACHED);
                LockSupport.parkNanos(random.nextLong(duringRestore ? 1_200_000_000 : 30_000_000));
            }
            assertThat(child.awaitExit())
                    .as("seed %d, kill %d: %s", SEED, kill, child.output())
                    .isEqualTo(KILLED);
            assertThat(child.output()).as("seed %d, kill %d", SEED, kill).doesNotContain("WARN", "Exception");
        }
        try (ChildJvm child = start(input, parallelism, Long.MAX_VALUE, Long.MAX_VALUE)) {
            int exit = child.awaitExit();
            assertThat(exit).as("seed %d: %s", SEED, child.output()).isZero();
        }
        Inspection inspection = Inspection.of(folder.resolve("state"));
        assertThat(inspection.isSound()).as("%s", inspection).isTrue();
    }

    private ChildJvm start(String input, int parallelism, long mark, long limit) throws IOException {
        return new ChildJvm(folder, true, input, "" + parallelism, "" + TRADES, "" + mark, "" + limit);
    }

    private static List<Row> run(JobOptions.Builder options) {
        List<Row> bars = new ArrayList<>();
        Trades.bars()
                .run(options.sink("out", Sinks.forEach(bar -> bars.add(bar.copy())))
                        .build());
        return bars;
    }

    private void assertRecordedIs(List<Row> bars) throws IOException {
        assertThat(bars.stream()
                        .mapToLong(bar -> (Long) bar.getObject("trades"))
                        .sum())
                .isEqualTo(TRADES);
        assertThat(Trades.recorded(folder.resolve("out"), Trades.barSchema()))
                .isEqualTo(bars.stream().map(Row::toString).toList());
    }
}
