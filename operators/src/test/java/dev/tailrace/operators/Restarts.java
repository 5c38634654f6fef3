package dev.tailrace.operators;

import static dev.tailrace.operators.Aggregates.count;
import static dev.tailrace.operators.Aggregates.sum;
import static dev.tailrace.operators.Trades.SCHEMA;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.core.internal.storage.CheckpointSettings;
import dev.tailrace.core.job.EventTime;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobFailedException;
import dev.tailrace.core.job.JobOptions;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** Jobs on a {@link MemoryDisk}, for tests that stop and start them. Their input is "in" and their output "out". */
abstract class Restarts {
    final MemoryDisk disk = new MemoryDisk();

    static Pipeline pipeline(UnaryOperator<RowStream> steps) {
        Pipeline pipeline = Pipeline.named("restarts");
        steps.apply(pipeline.input("in", SCHEMA, EventTime.of("ts"))).output("out");
        return pipeline;
    }

    /** Gives the end of each minute, in seconds, and its count of rows. */
    static RowStream minutes(RowStream trades) {
        return trades.groupBy("symbol")
                .window(Windows.tumbling(ofSeconds(60)))
                .aggregate(count().as("n"))
                .named("minutes")
                .select("window_end", "n");
    }

    /** Gives the running sum of quantities. */
    static RowStream totals(RowStream trades) {
        return trades.groupBy("symbol")
                .aggregate(sum("qty").as("total"))
                .named("totals")
                .select("total");
    }

    JobOptions.Builder options(Consumer<CheckpointSettings> changes) {
        return JobOptions.builder()
                .checkpoints(disk.checkpoints(changes))
                .sink("out", disk.sink((row, context) -> Trades.show(row)));
    }

    Job start(UnaryOperator<RowStream> steps) {
        return start(steps, settings -> {});
    }

    Job start(UnaryOperator<RowStream> steps, Consumer<CheckpointSettings> changes) {
        return pipeline(steps).start(options(changes).inline().build());
    }

    static void publish(Job job, long... seconds) {
        Arrays.stream(seconds).forEach(second -> job.publisher("in").publish(Trades.at(second)));
    }

    /** Ends the job as a kill would: nothing more reaches the disk. */
    void kill(Job job) {
        disk.killAfter(0);
        assertThatThrownBy(job::close).isInstanceOf(JobFailedException.class);
        disk.revive();
        disk.warnings.clear();
    }

    List<String> out() {
        return disk.texts("out");
    }

    static void refused(Runnable start, String... words) {
        assertThatThrownBy(start::run).isInstanceOf(JobFailedException.class).hasMessageContainingAll(words);
    }
}
