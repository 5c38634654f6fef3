package dev.tailrace.cli.stored;

import dev.tailrace.checkpoint.Checkpoints;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.job.Recovery;
import dev.tailrace.operators.Pipeline;
import dev.tailrace.operators.RowStream;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/** One run of a job on the {@link Market}. It is inline and owns its clock, so every run has the same input log. */
final class StoredJob {
    /** The steps before which the run that was stored took checkpoints, was killed, and would have ended. */
    static final int EARLIER_CHECKPOINT = 40;

    static final int CHECKPOINT = 74;
    static final int CRASH = 86;
    static final int END = 120;

    /** A job that has a fixture must never change. Give a new operator a new job. */
    static final Map<String, Consumer<StoredJob>> ALL = all();

    final Pipeline pipeline;
    final Market market;
    final Results results = new Results();
    final JobOptions.Builder options;

    /** Reads the outputs that are not sent row by row. */
    Runnable atEnd = () -> {};

    private final AtomicLong clock = new AtomicLong();
    private int step;

    StoredJob(String name, int firstStep) {
        step = firstStep;
        clock.set(Market.clockAt(Math.max(0, step - 1)));
        pipeline = Pipeline.named(name);
        market = new Market(pipeline);
        options = JobOptions.builder().inline().clock(clock::get);
        ALL.get(name).accept(this);
    }

    void output(String name, RowStream rows) {
        rows.output(name);
        options.sink(name, results.sink(name));
    }

    Job start() {
        return pipeline.start(options.build());
    }

    Job startIn(Path folder) {
        return pipeline.start(optionsFor(folder));
    }

    Recovery dryRunIn(Path folder) {
        return pipeline.dryRun(optionsFor(folder));
    }

    void runTo(Job job, int end) {
        for (; step < end; step++) {
            clock.set(Market.clockAt(step));
            Market.publish(job, step);
        }
    }

    void finish(Job job) {
        runTo(job, END);
        job.finish();
        atEnd.run();
    }

    private JobOptions optionsFor(Path folder) {
        return options.checkpoints(Checkpoints.in(folder.resolve("state")).onDemandOnly())
                .build();
    }

    private static Map<String, Consumer<StoredJob>> all() {
        Map<String, Consumer<StoredJob>> jobs = new LinkedHashMap<>();
        jobs.put("aggregates", AggregateSteps::declare);
        jobs.put("windows", WindowSteps::declare);
        jobs.put("joins", JoinSteps::declare);
        jobs.put("analytics", AnalyticSteps::declare);
        jobs.put("processors", ProcessorSteps::declare);
        jobs.put("sql", SqlSteps::declare);
        return jobs;
    }
}
