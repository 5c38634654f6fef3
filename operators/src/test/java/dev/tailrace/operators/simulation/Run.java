package dev.tailrace.operators.simulation;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofNanos;

import dev.tailrace.core.internal.storage.CheckpointSettings;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobFailedException;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.job.JobState;
import dev.tailrace.operators.MemoryDisk;
import dev.tailrace.operators.Simulation;
import java.util.Random;

/** One run of a trial's job, from its start to its end or its fault, with threads and speeds of its own. */
final class Run {
    private static final int[] RING_SLOTS = {1, 2, 8, 64};

    private final Trial trial;
    private final MemoryDisk disk;
    private final Fault fault;
    private final Random random;
    private final Simulation simulation;
    private final JobOptions.Builder options = JobOptions.builder();
    private final int diskSlowness;
    private final int sinkSlowness;
    /** How many more chances the fault lets pass. */
    private int fuse;

    private boolean struck;

    Run(Trial trial, Fault fault, Random random) {
        this.trial = trial;
        this.disk = trial.disk;
        this.fault = fault;
        this.random = random;
        this.simulation = new Simulation(random.nextLong());
        this.diskSlowness = random.nextBoolean() ? random.nextInt(6) : 0;
        this.sinkSlowness = random.nextInt(3) == 0 ? random.nextInt(10) : 0;
        this.fuse = random.nextInt(12 << random.nextInt(5));
    }

    /** Returns whether the job finished. A failure that the fault does not explain is thrown. */
    boolean play() {
        chooseThreads();
        prepareDisk();
        bindInputs();
        bindOutputs();
        try (Job job = simulation.start(trial.scenario.pipeline, options.build())) {
            return drive(job);
        } catch (JobFailedException e) {
            throwUnlessPlanned(e);
            return false;
        } finally {
            disk.beforeAppend(() -> {});
            disk.fillUp(name -> false);
            disk.revive();
        }
    }

    private boolean drive(Job job) {
        if (trial.feeding == Trial.Feeding.PUBLISHERS) {
            if (!trial.publishers.play(job, () -> goesOn(job))) {
                return false;
            }
            job.finish();
            return true;
        }
        while (fault == Fault.CLOSE && !job.await(ofNanos(5))) {
            if (strikes(Fault.CLOSE)) {
                return false;
            }
        }
        job.await();
        return true;
    }

    private boolean goesOn(Job job) {
        simulation.pause(random.nextInt(2));
        if (random.nextInt(60) == 0) {
            askForCheckpoint(job);
        }
        return job.state() != JobState.FAILED && !strikes(Fault.CLOSE);
    }

    private void askForCheckpoint(Job job) {
        try {
            job.checkpoint();
        } catch (IllegalStateException e) {
            throwUnlessPlanned(e);
        }
    }

    private void throwUnlessPlanned(RuntimeException failure) {
        if (simulation.deadlocked() || fault == Fault.CLOSE || !(struck || disk.isDead())) {
            throw failure;
        }
    }

    private void chooseThreads() {
        if (random.nextInt(5) == 0) {
            options.inline();
        } else {
            options.parallelism(1 + random.nextInt(4)).ringSlots(RING_SLOTS[random.nextInt(RING_SLOTS.length)]);
        }
        if (random.nextInt(8) == 0) {
            options.stateBudget(1 << 16).spillTo(trial.spillFolder);
        }
        // A restart may find the clock behind where it was.
        long start = random.nextInt(20) * Fact.SECOND;
        options.clock(() -> start + simulation.nanoTime() / 40 * (Fact.SECOND / 4));
    }

    private void prepareDisk() {
        options.checkpoints(disk.checkpoints(this::chooseCheckpoints));
        disk.beforeAppend(() -> dawdle(diskSlowness));
        switch (fault) {
            case KILL, POWER_LOSS -> disk.killAfter(1 + fuse);
            case FULL_DISK, FULL_FOR_CHECKPOINTS -> {
                int writes = 1 + random.nextInt(30);
                disk.fillUp(name -> (fault == Fault.FULL_DISK || name.matches("(checkpoint|unfinished)-.*"))
                        && strikes(fault)
                        && fuse > -writes);
            }
            default -> {}
        }
    }

    /** Simulated time is a count of turns. */
    private void chooseCheckpoints(CheckpointSettings settings) {
        settings.interval = ofNanos(1 + random.nextInt(20 << random.nextInt(6)));
        settings.fullEvery = 1 + random.nextInt(5);
        settings.segmentBytes = 500L + random.nextInt(3_000);
        settings.fsync = trial.fsync;
        settings.keepJournal = trial.keepsJournal ? ofHours(1) : null;
    }

    private void bindInputs() {
        Script script = trial.scenario.script;
        if (trial.feeding == Trial.Feeding.PUBLISHERS) {
            trial.publishers.declare(options);
            return;
        }
        boolean bounded = trial.feeding == Trial.Feeding.BOUNDED_SOURCES;
        for (int input = 0; input < script.inputs; input++) {
            options.source(
                    Script.inputName(input),
                    new ScriptSource(script.of(input), bounded, random, () -> failIf(Fault.SOURCE_FAILS)));
        }
    }

    private void bindOutputs() {
        for (String output : trial.scenario.outputs()) {
            options.sink(output, disk.sink((row, context) -> {
                dawdle(sinkSlowness);
                failIf(Fault.SINK_FAILS);
                return Results.describe(row, context);
            }));
        }
        if (trial.scenario.hasTwin) {
            options.sink(Scenario.TWIN, trial.plainSink.whileAlive(() -> !disk.isDead()));
        }
    }

    /** Lets others run in the middle of a write, so that rings fill and pages change under a checkpoint. */
    private void dawdle(int slowness) {
        for (int turns = random.nextInt(slowness + 1); turns > 0; turns--) {
            simulation.pause(1);
        }
    }

    private void failIf(Fault kind) {
        if (strikes(kind)) {
            throw new IllegalStateException("Planned: " + kind);
        }
    }

    private boolean strikes(Fault kind) {
        if (fault != kind || fuse-- > 0) {
            return false;
        }
        struck = true;
        return true;
    }
}
