package dev.tailrace.cli;

import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobFailedException;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Turns Ctrl-C and SIGTERM into a clean stop: it closes the job, and holds the JVM until the command has had its say.
 *
 * <p>Chronicle cannot start in a JVM that is shutting down. So until a job has written a checkpoint, a signal ends the
 * process at once, as a kill would.
 */
final class StopSignal implements AutoCloseable {
    /** Longer than a job takes to close before it is cancelled. */
    private static final long PATIENCE_SECONDS = 40;

    private final Thread hook = new Thread(this::stop, "tailrace-stop");
    private final CountDownLatch commandEnded = new CountDownLatch(1);
    private boolean armed;
    private volatile Closeable cleanUp = () -> {};
    private volatile boolean received;
    private volatile @Nullable Job job;

    /** @param cleanUp what to do in place of a clean stop, when there can be none */
    void arm(Closeable cleanUp) {
        this.cleanUp = cleanUp;
        if (!armed) {
            Runtime.getRuntime().addShutdownHook(hook);
            armed = true;
        }
    }

    /** Returns the job, which a signal will close. */
    Job watch(Job started) {
        job = started;
        if (received) {
            started.close();
        }
        return started;
    }

    boolean wasReceived() {
        return received;
    }

    @Override
    public void close() {
        commandEnded.countDown();
        try {
            if (armed) {
                Runtime.getRuntime().removeShutdownHook(hook);
            }
        } catch (IllegalStateException e) {
            // The hook is running, and has just been let go.
        }
    }

    private void stop() {
        Job running = job;
        if (running == null || running.metrics().checkpoints().completed() == 0) {
            try {
                cleanUp.close();
            } catch (IOException | UncheckedIOException e) {
                // The job is still writing there, and the process has no time to try again.
            }
            return;
        }
        received = true;
        try {
            running.close();
        } catch (JobFailedException e) {
            // The command is waiting for the same job, and reports it.
        }
        try {
            commandEnded.await(PATIENCE_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
