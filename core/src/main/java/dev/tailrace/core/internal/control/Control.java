package dev.tailrace.core.internal.control;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.job.JobFailedException;
import java.io.IOException;
import java.util.Arrays;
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
    private volatile @Nullable JobFailedException failure;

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
        if (cause instanceof Abort abort) {
            return abort;
        }
        JobFailedException first = failure;
        if (first == null) {
            String why = cause == null ? "" : ": " + describe(cause);
            failure = new JobFailedException("Job '%s' failed %s%s".formatted(job, what, why), cause);
            phase = Phase.FAILED;
        } else if (cause != null && cause != first.getCause()) {
            first.addSuppressed(cause);
        }
        return new Abort();
    }

    /** Unwinds a thread of the job, if the job has failed. */
    public void abortIfFailed() {
        if (hasFailed()) {
            throw new Abort();
        }
    }

    /** The failure as a new exception, with the stack of the user's thread that it is thrown to. */
    public JobFailedException failure() {
        JobFailedException first = requireNonNull(failure);
        JobFailedException copy = new JobFailedException(requireNonNull(first.getMessage()), first.getCause());
        Arrays.stream(first.getSuppressed()).forEach(copy::addSuppressed);
        return copy;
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

    private static String describe(Throwable cause) {
        boolean speaksForItself = cause instanceof IllegalArgumentException
                || cause instanceof IllegalStateException
                || cause instanceof ArithmeticException
                || cause.getClass() == IOException.class;
        return speaksForItself && cause.getMessage() != null ? cause.getMessage() : cause.toString();
    }
}
