package dev.tailrace.operators;

import static dev.tailrace.operators.Aggregates.count;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.core.job.JobOptions;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WarmUpTest {
    private final Pipeline pipeline = Pipeline.named("warm");
    private final AtomicLong filtered = new AtomicLong();
    private final RowStream counts = pipeline.input("trades", Trades.SCHEMA)
            .filter(row -> filtered.incrementAndGet() > 0)
            .groupBy("symbol")
            .aggregate(count().as("n"));

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void runsTheStepsAndLeavesNoTraceInStateSinksOrStorage(int parallelism) throws IOException {
        MemorySink held = Sinks.memory();
        TableSink bound = Sinks.table();
        MemoryDisk disk = new MemoryDisk();
        counts.to(held);
        counts.output("out");
        JobOptions options = JobOptions.builder()
                .parallelism(parallelism)
                .sink("out", bound)
                .source("trades", Trades.source(List.of(Trades.at(1)), false))
                .checkpoints(disk.checkpoints(settings -> {}))
                .build();

        AtomicLong published = new AtomicLong();
        pipeline.warmUp(options, job -> job.publisher("trades").publish(Trades.at(published.incrementAndGet())));

        assertThat(filtered.get()).isPositive().isEqualTo(published.get());
        assertThat(held.rows()).isEmpty();
        assertThat(disk.list()).isEmpty();
        pipeline.run(options);
        assertThat(Trades.show(held, "n")).containsExactly("1");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aTableWithASourceHoldsNoRowsBack(boolean inline) {
        counts.to(Sinks.table());
        pipeline.table("reference", Trades.SCHEMA).to(Sinks.memory());
        JobOptions.Builder options =
                JobOptions.builder().source("reference", Trades.source(List.of(Trades.at(1)), false));

        AtomicLong published = new AtomicLong();
        pipeline.warmUp(
                (inline ? options.inline() : options).build(),
                job -> job.publisher("trades").publish(Trades.at(published.incrementAndGet())));

        assertThat(filtered.get()).isPositive().isEqualTo(published.get());
    }

    @Test
    void scratchThreadsComeFromTheFactoryOfTheOptions() {
        AtomicLong made = new AtomicLong();
        AtomicLong jobs = new AtomicLong();
        counts.to(Sinks.table());
        JobOptions options = JobOptions.builder()
                .threadFactory(task -> {
                    made.incrementAndGet();
                    return new Thread(task);
                })
                .build();

        pipeline.warmUp(options, job -> jobs.incrementAndGet());

        assertThat(made.get()).isPositive().isEqualTo(jobs.get());
    }

    @Test
    void aScratchJobAnswersCalls() {
        counts.output("reply");
        pipeline.warmUp(
                JobOptions.builder().inline().sink("reply", Sinks.reply()).build(),
                job -> assertThat(job.publisher("trades").call(Trades.row(1)).getObject("n"))
                        .isEqualTo(1L));
        assertThat(filtered.get()).isPositive();
    }
}
