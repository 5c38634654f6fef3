package dev.tailrace.benchmarks;

import static java.time.Duration.ofMillis;

import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.job.Publisher;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.operators.Pipeline;
import java.util.function.Consumer;

/** Tailrace in a {@link TailTrial}. */
final class InlineTailrace implements InlineEngine {
    /** An order's entry, its place in the index, and its share of the copies for a checkpoint. */
    private static final long RESERVED_BYTES_PER_KEY = 200;

    private final Pipeline pipeline;
    private final JobOptions options;

    private InlineTailrace(Pipeline pipeline, JobOptions options) {
        this.pipeline = pipeline;
        this.options = options;
    }

    /** Returns the trial's report. */
    static String run(TailTrial trial, Engine engine) {
        TailWorkload workload = trial.workload;
        boolean stored = engine == Engine.DURABLE;
        Pipeline pipeline = workload.grows()
                ? Orders.pipeline(ofMillis(workload.windowMs), trial.results::order, stored)
                : Pipelines.bars(ofMillis(workload.windowMs), trial.results, stored);
        try (Scratch folder = Scratch.create()) {
            JobOptions.Builder options = engine.optionsWithStore(folder.path());
            if (workload == TailWorkload.GROWTH_RESERVED) {
                options.reserveState(trial.rows * RESERVED_BYTES_PER_KEY);
            }
            return trial.run(engine.label, new InlineTailrace(pipeline, options.build()));
        }
    }

    @Override
    public Run start() {
        return new JobRun(pipeline.start(options));
    }

    @Override
    public void warmUp(Consumer<Run> feed) {
        pipeline.warmUp(options, job -> feed.accept(new JobRun(job)));
    }

    private static final class JobRun implements Run {
        private final Job job;
        private final Publisher trades;
        private final RowBuilder row;

        JobRun(Job job) {
            this.job = job;
            this.trades = job.publisher("trades");
            this.row = trades.newRow();
        }

        @Override
        public void accept(Trade trade) {
            trades.publish(Pipelines.fill(row, trade));
        }

        /** Not {@code finish()}, which would also wait for a checkpoint. */
        @Override
        public void flush() {
            trades.watermark(Pipelines.AFTER_THE_FEED);
        }

        @Override
        public void describe(Figures figures) {
            figures.whole("checkpoints", job.metrics().checkpoints().completed());
        }

        @Override
        public void close() {
            job.close();
        }
    }
}
