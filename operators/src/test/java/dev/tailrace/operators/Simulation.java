package dev.tailrace.operators;

import dev.tailrace.core.internal.control.Scheduler;
import dev.tailrace.core.internal.runtime.Launcher;
import dev.tailrace.core.job.Idling;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import org.agrona.concurrent.IdleStrategy;

/**
 * Runs a job's real threads one at a time. At every pause, and after every duty cycle, a seed picks who runs next.
 *
 * <p>If many turns pass in which no thread does any work, that is a deadlock, and every thread is thrown out.
 */
public final class Simulation implements Scheduler {
    private static final int IDLE_TURNS_OF_A_DEADLOCK = 20_000;
    /** A clock that ticks and checkpoints that follow it look like work, also in a job that is stuck. */
    private static final int MOST_TURNS = 3_000_000;

    private final Random random;
    private final List<Thread> runnable = new ArrayList<>();
    private volatile Thread running = Thread.currentThread();
    private volatile boolean deadlocked;
    private long turns;
    private int idleTurns;

    public Simulation(long seed) {
        random = new Random(seed);
        runnable.add(Thread.currentThread());
    }

    public Job start(Pipeline pipeline, JobOptions options) {
        return Launcher.start(pipeline.graph(), options, this);
    }

    public boolean deadlocked() {
        return deadlocked;
    }

    @Override
    public Thread newThread(Runnable task) {
        return new Thread() {
            @Override
            public synchronized void start() {
                runnable.add(this);
                super.start();
            }

            @Override
            public void run() {
                awaitTurn();
                try {
                    task.run();
                } finally {
                    runnable.remove(this);
                    passTurn();
                }
            }
        };
    }

    @Override
    public IdleStrategy newIdleStrategy(Idling idling) {
        return new IdleStrategy() {
            @Override
            public void idle(int work) {
                pause(work);
            }

            @Override
            public void idle() {
                pause(0);
            }

            @Override
            public void reset() {}
        };
    }

    /** So slow that no deadline passes before a deadlock is found. */
    @Override
    public long nanoTime() {
        return deadlocked ? System.nanoTime() : turns;
    }

    /** Lets others run, from a thread of the test that has just done some work, or none. */
    public void pause(int work) {
        turns++;
        idleTurns = work > 0 ? 0 : idleTurns + 1;
        if (idleTurns > IDLE_TURNS_OF_A_DEADLOCK || turns > MOST_TURNS) {
            deadlocked = true;
            runnable.forEach(LockSupport::unpark);
        }
        // A thread that is getting on often keeps the turn, so that rings fill up as well as drain.
        if (work == 0 || random.nextInt(3) == 0) {
            passTurn();
            awaitTurn();
        }
        if (deadlocked) {
            throw new AssertionError("Deadlock");
        }
    }

    private void passTurn() {
        if (!deadlocked) {
            Thread next = runnable.get(random.nextInt(runnable.size()));
            running = next;
            LockSupport.unpark(next);
        }
    }

    private void awaitTurn() {
        boolean interrupted = false;
        while (running != Thread.currentThread() && !deadlocked) {
            interrupted |= Thread.interrupted();
            LockSupport.park();
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
