package dev.tailrace.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.checkpoint.Checkpoints;
import dev.tailrace.core.io.Sink;
import dev.tailrace.core.io.Source;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobMetrics;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.feeds.SimulatedFeed;
import dev.tailrace.files.Csv;
import dev.tailrace.operators.Pipeline;
import dev.tailrace.operators.RowStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The connectors in jobs that really recover. This is the one module that sees them and the checkpoints together. */
class ConnectorRecoveryTest {
    private static final int TRADES = 20_000;

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"feed,false", "feed,true", "csv,false", "csv,true"})
    void aJobThatFailsAgainAndAgainWritesTheSameFile(String kind, boolean journal) throws IOException {
        Path whole = folder.resolve("whole.csv");
        Path resumed = folder.resolve("resumed.csv");
        pipeline()
                .run(JobOptions.builder()
                        .source("in", feed())
                        .sink("out", Csv.sink(whole))
                        .build());
        Checkpoints onDemand = Checkpoints.in(folder.resolve("state")).onDemandOnly();
        Supplier<JobOptions.Builder> options = () -> JobOptions.builder()
                .inline()
                .source("in", kind.equals("feed") ? feed() : Csv.source(whole))
                .sink("out", Csv.sink(resumed))
                .checkpoints(journal ? onDemand.keepJournal(Duration.ofHours(1)) : onDemand.withoutJournal());

        for (long checkpointAt : List.of(3_000L, 9_000L, 15_000L)) {
            long[] reached = {0};
            boolean[] armed = {false};
            Pipeline pipeline = pipeline((row, context) -> {
                reached[0] = context.sequence();
                if (armed[0] && reached[0] > checkpointAt + 3_000) {
                    throw new IllegalStateException("planted");
                }
            });
            assertThatThrownBy(() -> {
                        try (Job job = pipeline.start(options.get().build())) {
                            while (reached[0] < checkpointAt) {
                                job.poll();
                            }
                            job.checkpoint();
                            armed[0] = true;
                            job.finish();
                        }
                    })
                    .hasMessageContaining("planted");
        }
        JobMetrics last = pipeline().run(options.get().build());

        assertThat(last.operator("in").rowsOut()).isBetween(1L, TRADES - 15_000L);
        assertThat(Files.readAllLines(resumed)).hasSize(TRADES + 1);
        assertThat(resumed).hasSameBinaryContentAs(whole);
    }

    @Test
    void aFileWithAnotherHeaderIsRefused() {
        Path file = folder.resolve("out.csv");
        Checkpoints checkpoints = Checkpoints.in(folder.resolve("state"));
        pipeline()
                .run(JobOptions.builder()
                        .source("in", feed())
                        .sink("out", Csv.sink(file))
                        .checkpoints(checkpoints)
                        .build());

        JobOptions changed = JobOptions.builder()
                .source("in", feed())
                .sink("out", Csv.sinkBuilder(file).separator(';').build())
                .checkpoints(checkpoints)
                .build();

        assertThatThrownBy(() -> pipeline().run(changed)).hasMessageContaining("its header is not the one");
    }

    private static Source feed() {
        return SimulatedFeed.builder().trades(TRADES).build();
    }

    private static Pipeline pipeline() {
        return pipeline((row, context) -> {});
    }

    private static Pipeline pipeline(Sink watcher) {
        Pipeline pipeline = Pipeline.named("copy");
        RowStream trades = pipeline.input("in", SimulatedFeed.SCHEMA);
        trades.output("out");
        trades.to(watcher);
        return pipeline;
    }
}
