package dev.tailrace.core.internal.control;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.job.Idling;
import java.util.concurrent.ThreadFactory;
import org.agrona.concurrent.BackoffIdleStrategy;
import org.agrona.concurrent.BusySpinIdleStrategy;
import org.agrona.concurrent.IdleStrategy;
import org.agrona.concurrent.YieldingIdleStrategy;

/**
 * Starts a job's threads and decides how they pause. Every wait in the engine goes through it, so a simulation that
 * replaces it can run the real code one thread at a time.
 */
public interface Scheduler {
    /** A thread for the task, not yet started. */
    Thread newThread(Runnable task);

    /** For one thread, since a strategy that backs off has state. */
    IdleStrategy newIdleStrategy(Idling idling);

    /** Elapsed time, for deadlines. */
    long nanoTime();

    /** Gives a thread that has finished its task a moment to be gone. */
    default void reap(Thread thread) {
        try {
            thread.join(1_000);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Real threads, pausing with Agrona's strategies. */
    static Scheduler of(ThreadFactory threads) {
        return new Scheduler() {
            @Override
            public Thread newThread(Runnable task) {
                return requireNonNull(threads.newThread(task), "The job's thread factory gave no thread");
            }

            @Override
            public IdleStrategy newIdleStrategy(Idling idling) {
                return switch (idling) {
                    case BACK_OFF -> new BackoffIdleStrategy(100, 20, 1_000, 1_000_000);
                    case YIELD -> YieldingIdleStrategy.INSTANCE;
                    case SPIN -> BusySpinIdleStrategy.INSTANCE;
                };
            }

            @Override
            public long nanoTime() {
                return System.nanoTime();
            }
        };
    }
}
