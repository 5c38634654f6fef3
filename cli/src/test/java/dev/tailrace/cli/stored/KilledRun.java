package dev.tailrace.cli.stored;

import dev.tailrace.core.job.Job;
import dev.tailrace.files.Csv;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;

/** The process that {@link FixtureWriter} kills. It takes each job past its last checkpoint, in a folder of its own. */
final class KilledRun {
    static final String READY = "ready";

    private KilledRun() {}

    public static void main(String[] arguments) {
        try {
            runAll(Path.of(arguments[0]));
            System.out.println(READY);
            // Should the parent die first, this input ends.
            System.in.readAllBytes();
        } catch (Exception e) {
            e.printStackTrace(System.err);
        }
        Runtime.getRuntime().halt(1);
    }

    private static void runAll(Path root) throws Exception {
        for (String name : StoredJob.ALL.keySet()) {
            StoredJob run = new StoredJob(name, 0);
            Job job = run.startIn(root.resolve(name));
            // The last checkpoint then needs pages of an earlier one.
            run.runTo(job, StoredJob.EARLIER_CHECKPOINT);
            job.checkpoint();
            run.runTo(job, StoredJob.CHECKPOINT);
            job.checkpoint();
            run.runTo(job, StoredJob.CRASH);
        }
        DivertedJob.failAndRestart(root.resolve(DivertedJob.NAME));
        runFiles(new FileJob(root.resolve(FileJob.NAME)));
        for (String name : SourceJob.NAMES) {
            new SourceJob(name, root.resolve(name)).runToCheckpoint(new Semaphore(0));
        }
        new SinkJob(root.resolve(SinkJob.NAME)).runToCrash();
    }

    /** Leaves both sinks holding results from after the checkpoint. */
    private static void runFiles(FileJob run) throws Exception {
        run.writeInput();
        Semaphore polls = new Semaphore(2);
        Job job = run.start(new Rationed(Csv.source(run.input), polls), 2);
        await(() -> job.metrics().operator("queue").rowsIn() > 40);
        job.checkpoint();
        polls.release(2);
        await(() -> job.metrics().operator("queue").rowsIn() > 90
                && Files.readAllLines(run.csv).size() > 90);
    }

    private static void await(Callable<Boolean> condition) throws Exception {
        while (!condition.call()) {
            LockSupport.parkNanos(1_000_000);
        }
    }
}
