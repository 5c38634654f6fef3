package dev.tailrace.core.internal.control;

import dev.tailrace.core.job.JobFailedException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** What all the threads of a job share: whether it should stop, and whether it has failed. Thread-safe. */
public final class Control {
    /** Phases only move forward, though a job may skip some. */
    public enum Phase {
        RUNNING,
        /** Asked to end its input and fire all that is open. */
        FINISHING,
        /** Asked to stop once it has processed what was published. */
        CLOSING,
        /** It takes nothing more, and its later stages are draining or done. */
        SEALED,
        FAILED
    }

    private final String job;
    private final List<Thread> threads = new CopyOnWriteArrayList<>();
    private volatile Phase phase = Phase.RUNNING;
    private final Abort abort = new Abort();
    private final List<Throwable> laterCauses = new ArrayList<>();
    private String failedAt = "";
    private @Nullable Throwable firstCause;

    public Control(String job) {
        this.job = job;
    }

    public String job() {
        return job;
    }

    public Phase phase() {
        return phase;
    }

    public boolean isRunning() {
        return phase == Phase.RUNNING;
    }

    public boolean hasFailed() {
        return phase == Phase.FAILED;
    }

    public synchronized void advanceTo(Phase next) {
        if (next.compareTo(phase) > 0) {
            phase = next;
        }
    }

    /** Fails the job. The first failure is the one reported; later ones are attached to it. */
    public synchronized Abort fail(String what, @Nullable Throwable cause) {
        if (cause instanceof Abort) {
            return abort;
        }
        // Nothing is allocated before the phase changes, since the cause may be a full heap.
        if (!hasFailed()) {
            failedAt = what;
            firstCause = cause;
            phase = Phase.FAILED;
        } else if (cause != null && cause != firstCause && !(cause instanceof OutOfMemoryError)) {
            laterCauses.add(cause);
        }
        return abort;
    }

    /** Unwinds a thread of the job, if the job has failed. */
    public void abortIfFailed() {
        if (hasFailed()) {
            throw abort;
        }
    }

    /** The failure as a new exception, with the stack of the user's thread that it is thrown to. */
    public synchronized JobFailedException failure() {
        String why = firstCause == null ? "" : ": " + describe(firstCause);
        JobFailedException failure =
                new JobFailedException("Job '%s' failed %s%s".formatted(job, failedAt, why), firstCause);
        laterCauses.forEach(failure::addSuppressed);
        return failure;
    }

    public void throwIfFailed() {
        if (hasFailed()) {
            throw failure();
        }
    }

    public void register(Thread thread) {
        threads.add(thread);
    }

    /** Whether the thread is one that the job started. */
    public boolean owns(Thread thread) {
        return threads.contains(thread);
    }

    /** The message of an exception that was written for people, or else its class too. */
    public static String describe(Throwable cause) {
        boolean speaksForItself = cause instanceof IllegalArgumentException
                || cause instanceof IllegalStateException
                || cause instanceof ArithmeticException
                || cause.getClass() == IOException.class
                || (cause instanceof IOException && cause.getClass().getName().startsWith("dev.tailrace."));
        return speaksForItself && cause.getMessage() != null ? cause.getMessage() : cause.toString();
    }
}
