package dev.tailrace.checkpoint;

import static dev.tailrace.operators.Aggregates.countDistinct;
import static dev.tailrace.operators.Aggregates.sum;
import static dev.tailrace.operators.Expressions.col;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.core.io.Sink;
import dev.tailrace.core.io.SinkContext;
import dev.tailrace.core.job.EventTime;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobFailedException;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.row.Row;
import dev.tailrace.files.Csv;
import dev.tailrace.operators.Pipeline;
import dev.tailrace.operators.RowStream;
import dev.tailrace.operators.Sinks;
import dev.tailrace.operators.Windows;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadFactory;

/** One of the jobs of {@link LeakTest}. Its number decides its threads, its storage and how it ends. */
final class ShortJob {
    private enum Ending {
        FINISHED,
        CLOSED,
        FAILED,
        CANCELLED,
        NEVER_STARTED
    }

    private static final int MODES = 3;
    private static final int DURABLE_ONE_IN = 4;
    private static final int ROWS = 200;

    /** The three counts share no factor, so this many jobs make every combination. */
    static final int KINDS = Ending.values().length * MODES * DURABLE_ONE_IN;

    private final int number;
    private final Ending ending;
    private final boolean inline;
    private final boolean durable;
    private final JobOptions.Builder options;

    ShortJob(int number, Path folder, ThreadFactory threads) {
        this.number = number;
        ending = Ending.values()[number % Ending.values().length];
        inline = number % MODES == 0;
        durable = number % DURABLE_ONE_IN == 0;
        options = JobOptions.builder().threadFactory(threads).ringSlots(1024);
        if (inline) {
            options.inline();
        } else {
            options.parallelism(number % MODES);
        }
        if (durable) {
            options.checkpoints(Checkpoints.in(folder.resolve("state")))
                    .sink("bars", ChronicleQueues.sink(folder.resolve("bars"), threads))
                    .sink("copy", Csv.sink(folder.resolve("copy.csv")));
        } else {
            options.sink("bars", Sinks.memory()).sink("copy", Sinks.memory());
        }
    }

    void run() throws InterruptedException {
        switch (ending) {
            case FINISHED -> {
                try (Job job = start((row, context) -> {})) {
                    Trades.publish(job, 0, ROWS);
                    job.finish();
                }
            }
            case CLOSED -> close();
            case FAILED ->
                assertThatThrownBy(this::fail)
                        .isInstanceOf(JobFailedException.class)
                        .hasMessageContaining("on purpose");
            case CANCELLED -> cancel();
            case NEVER_STARTED ->
                assertThatThrownBy(() -> start(new Unopenable()).close()).hasMessageContaining("on purpose");
        }
    }

    private void close() {
        try (Job job = start((row, context) -> {})) {
            Trades.publish(job, 0, ROWS);
        }
        if (durable) {
            try (Job job = start((row, context) -> {})) {
                assertThat(job.publisher("trades").sequenced()).isEqualTo(ROWS);
            }
        }
    }

    private void fail() {
        try (Job job = start((row, context) -> {
            if (row.get(Trades.QTY) == ROWS / 2) {
                throw new IllegalStateException("It fails on purpose.");
            }
        })) {
            Trades.publish(job, 0, ROWS);
            job.finish();
        }
    }

    private void cancel() throws InterruptedException {
        CountDownLatch stuck = new CountDownLatch(1);
        CountDownLatch freed = new CountDownLatch(1);
        options.closeTimeout(ofMillis(1));
        Job job = start((row, context) -> {
            stuck.countDown();
            freed.await();
        });
        // An inline job would hold this thread in the sink.
        Thread feeder = new Thread(() -> {
            try {
                Trades.publish(job, 0, 1);
            } catch (JobFailedException expected) {
                // The cancellation, which close() reports too.
            }
        });
        feeder.start();
        stuck.await();
        assertThatThrownBy(job::close).isInstanceOf(JobFailedException.class);
        freed.countDown();
        feeder.join();
    }

    /** A new pipeline with constants of its own, so that it can share no specialised class with another. */
    private Job start(Sink watcher) {
        Pipeline pipeline = Pipeline.named("job-" + number);
        RowStream trades = pipeline.input("trades", Trades.SCHEMA, EventTime.of("ts"));
        trades.where(col("qty").lt(ROWS + number))
                .groupBy("symbol")
                .window(Windows.tumbling(ofMillis(50 + number)))
                .aggregate(sum("qty"), countDistinct("qty"))
                .output("bars");
        trades.output("copy");
        trades.to(watcher);
        return pipeline.start(options.build());
    }

    private static final class Unopenable implements Sink {
        @Override
        public void open(SinkContext context) throws IOException {
            throw new IOException("It fails on purpose.");
        }

        @Override
        public void write(Row row, SinkContext context) {}
    }
}
