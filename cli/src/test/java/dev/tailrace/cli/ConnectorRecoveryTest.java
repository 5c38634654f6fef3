package dev.tailrace.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.checkpoint.Checkpoints;
import dev.tailrace.core.io.Sink;
import dev.tailrace.core.io.Source;
import dev.tailrace.core.io.SourceContext;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobFailedException;
import dev.tailrace.core.job.JobMetrics;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.job.Publisher;
import dev.tailrace.core.row.Schema;
import dev.tailrace.feeds.SimulatedFeed;
import dev.tailrace.files.Csv;
import dev.tailrace.operators.Expressions;
import dev.tailrace.operators.Pipeline;
import dev.tailrace.operators.RowStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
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
        Function<AtomicBoolean, JobOptions> options = paused -> JobOptions.builder()
                .inline()
                .source("in", new Pausable(kind.equals("feed") ? feed() : Csv.source(whole), paused))
                .sink("out", Csv.sink(resumed))
                .checkpoints(journal ? onDemand.keepJournal(Duration.ofHours(1)) : onDemand.withoutJournal())
                .build();

        for (long checkpointAt : List.of(3_000L, 9_000L, 15_000L)) {
            AtomicLong reached = new AtomicLong();
            AtomicBoolean paused = new AtomicBoolean();
            Pipeline pipeline = pipeline((row, context) -> {
                reached.set(context.sequence());
                if (context.sequence() == checkpointAt + 3_000) {
                    throw new IllegalStateException("planted");
                }
            });
            assertThatThrownBy(() -> {
                        try (Job job = pipeline.start(options.apply(paused))) {
                            while (reached.get() < checkpointAt) {
                                job.poll();
                            }
                            paused.set(true);
                            job.checkpoint();
                            paused.set(false);
                            job.finish();
                        }
                    })
                    .hasMessageContaining("planted");
        }
        JobMetrics last = pipeline().run(options.apply(new AtomicBoolean()));

        assertThat(last.operator("in").rowsOut()).isBetween(1L, TRADES - 15_000L);
        assertThat(Files.readAllLines(resumed)).hasSize(TRADES + 1);
        assertThat(resumed).hasSameBinaryContentAs(whole);
    }

    @Test
    void onlyAFirstRunReplacesAFile(@TempDir Path scratch) throws IOException {
        Path file = scratch.resolve("out.csv");
        Pipeline pipeline = Pipeline.named("replacing");
        pipeline.input("in", Schema.builder().int64("n").build())
                .where(Expressions.literal(1).dividedBy(Expressions.col("n")).gt(0))
                .output("out");
        Supplier<Job> start = () -> pipeline.start(JobOptions.builder()
                .inline()
                .checkpoints(
                        Checkpoints.in(scratch.resolve("state")).onDemandOnly().withoutJournal())
                .sink("out", Csv.sinkBuilder(file).replaceExisting().build())
                .build());
        Job first = start.get();
        Publisher in = first.publisher("in");
        in.publish(in.newRow().setObject("n", 7));
        assertThatThrownBy(() -> in.publish(in.newRow().setObject("n", 0))).isInstanceOf(JobFailedException.class);
        assertThatThrownBy(first::close).isInstanceOf(JobFailedException.class);

        assertThatThrownBy(start::get).hasMessageContaining("holds results 1 to 1");
        assertThat(Files.readAllLines(file)).containsExactly("n", "7");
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

    /** An inline job goes on reading while it waits for a checkpoint. */
    private record Pausable(Source source, AtomicBoolean paused) implements Source {
        @Override
        public boolean bounded() {
            return true;
        }

        @Override
        public void open(SourceContext context) throws Exception {
            source.open(context);
        }

        @Override
        public Source.Progress poll(SourceContext context) throws Exception {
            return paused.get() ? Source.Progress.NOTHING : source.poll(context);
        }

        @Override
        public void close() throws Exception {
            source.close();
        }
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
