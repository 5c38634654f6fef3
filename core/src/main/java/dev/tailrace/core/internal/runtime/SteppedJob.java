package dev.tailrace.core.internal.runtime;

import dev.tailrace.core.internal.control.Control;
import dev.tailrace.core.internal.control.Counter;
import dev.tailrace.core.internal.control.Scheduler;
import dev.tailrace.core.internal.input.LaneNotes;
import dev.tailrace.core.internal.plan.Graph;
import dev.tailrace.core.internal.plan.Plan;
import dev.tailrace.core.internal.recovery.MemoryCheckpoint;
import dev.tailrace.core.internal.recovery.OutputNumbers;
import dev.tailrace.core.internal.recovery.Report;
import dev.tailrace.core.internal.settings.Holders;
import dev.tailrace.core.internal.stage.Guards;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobOptions;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;

/** An inline job that can be checkpointed and restored with no thread and no file. For one thread. */
public final class SteppedJob {
    private interface Opening {
        void open(Assembly job) throws IOException;
    }

    private final Graph graph;
    private final JobOptions options;
    private InlineJob job;

    /** The options are those of an inline job that is fed by publishers. */
    public SteppedJob(Graph graph, JobOptions options) {
        this.graph = graph;
        this.options = options;
        job = start(parts -> {
            parts.openStages();
            new OutputNumbers(parts.plan, parts.control).startAfresh();
        });
    }

    /** The job of the moment: a restore replaces it. */
    public Job job() {
        return job;
    }

    /** Takes a checkpoint, closes the job, and starts another from that checkpoint. */
    public void restore() {
        Assembly old = job.parts;
        MemoryCheckpoint checkpoint;
        try {
            checkpoint = MemoryCheckpoint.of(old.parts());
        } catch (Throwable e) {
            old.control.fail("to take a checkpoint", e);
            throw job.fail(e);
        }
        job.close();
        job = start(parts -> {
            checkpoint.restore(parts);
            LaneNotes.carry(old.log, parts.log);
            carryRowCounts(old, parts);
        });
    }

    private InlineJob start(Opening opening) {
        Assembly parts = new Assembly(
                new Plan(graph, options, true),
                new Control(graph.name()),
                Scheduler.of(Holders.settings(options).threadFactory()),
                Guards.NONE);
        try {
            opening.open(parts);
            parts.launch();
        } catch (Throwable e) {
            parts.control.fail("to start", e);
            parts.abandon();
            throw parts.control.failure();
        }
        return new InlineJob(parts, null, new Report(warning -> {}));
    }

    /** Rows are counted for each run, but a test's counters should not show whether it restores. */
    private static void carryRowCounts(Assembly from, Assembly to) {
        List<Counter> old = rowCounters(from);
        List<Counter> fresh = rowCounters(to);
        for (int i = 0; i < old.size(); i++) {
            fresh.get(i).set(old.get(i).get());
        }
    }

    private static List<Counter> rowCounters(Assembly job) {
        return Stream.concat(
                        job.log.inputs().stream().map(input -> input.counters),
                        job.plan.steps().stream().flatMap(node -> job.line.counters(node).stream()))
                .flatMap(counters -> Stream.concat(counters.rowsIn.stream(), counters.rowsOut.stream()))
                .toList();
    }
}
