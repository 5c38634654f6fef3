package dev.tailrace.core.internal.runtime;

import dev.tailrace.core.internal.control.Control;
import dev.tailrace.core.internal.input.PublisherFeed;
import dev.tailrace.core.internal.plan.Mermaid;
import dev.tailrace.core.internal.plan.Outline;
import dev.tailrace.core.internal.plan.PlanText;
import dev.tailrace.core.internal.recovery.CheckpointStats;
import dev.tailrace.core.internal.recovery.Checkpointer;
import dev.tailrace.core.internal.recovery.Durability;
import dev.tailrace.core.internal.time.Durations;
import dev.tailrace.core.internal.watch.Doctor;
import dev.tailrace.core.internal.watch.Metrics;
import dev.tailrace.core.job.Diagnosis;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobMetrics;
import dev.tailrace.core.job.JobState;
import dev.tailrace.core.job.Publisher;
import dev.tailrace.core.job.Recovery;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** What threaded and inline jobs have in common: their publishers, their counters and the ways they end. */
abstract sealed class RunningJob implements Job, Outline.Holder permits ThreadedJob, InlineJob {
    static final long FOR_EVER = Long.MAX_VALUE;

    final Assembly parts;
    final Control control;
    private final Map<PublisherFeed, Publisher> publishers = new HashMap<>();
    private final AtomicBoolean closed = new AtomicBoolean();

    private final @Nullable Durability durability;
    private final Recovery recovery;

    RunningJob(Assembly parts, @Nullable Durability durability, Recovery recovery) {
        this.parts = parts;
        this.control = parts.control;
        this.durability = durability;
        this.recovery = recovery;
    }

    /** Whether the calling thread is inside the job, where waiting for the job would never end. */
    abstract boolean isCalledFromWithin();

    /** Waits, or works, until the condition holds or the job is done or has failed. Returns false if time runs out first. */
    abstract boolean awaitOrEnd(BooleanSupplier condition, long nanos);

    /** Ends what is left of a job that is over, in bounded time. */
    void windUp() {
        parts.crew.windUp();
    }

    /** Why a job is not done by its deadline, and the cure. */
    abstract String whyStuck();

    abstract Publisher newPublisher(PublisherFeed feed, boolean queued);

    @Override
    public final Publisher publisher(String input) {
        return publisher(parts.publisher(input, null), false);
    }

    @Override
    public final Publisher publisher(String input, String name) {
        return publisher(parts.publisher(input, name), false);
    }

    @Override
    public final Publisher queuedPublisher(String input) {
        return publisher(parts.publisher(input, null), true);
    }

    @Override
    public final Publisher queuedPublisher(String input, String name) {
        return publisher(parts.publisher(input, name), true);
    }

    @Override
    public final void finish() {
        refuseFromWithin("finish");
        control.advanceTo(Control.Phase.FINISHING);
        await();
        if (!parts.sequencer.inputEnded()) {
            throw new IllegalStateException("Job '%s' was closed before it could finish. Call finish() before close()."
                    .formatted(control.job()));
        }
    }

    @Override
    public final void await() {
        await(FOR_EVER);
    }

    @Override
    public final boolean await(Duration timeout) {
        return await(Durations.notNegative("The timeout", timeout).toNanos());
    }

    @Override
    public final void close() {
        refuseFromWithin("close");
        if (closed.getAndSet(true)) {
            return;
        }
        control.advanceTo(Control.Phase.CLOSING);
        Duration timeout = parts.plan.options().closeTimeout();
        if (!awaitEndUninterruptibly(timeout.toNanos())) {
            control.fail(
                    "to close within %s and was cancelled. %s".formatted(Durations.format(timeout), whyStuck()), null);
        }
        throwIfFailed();
    }

    /** An interrupted thread still closes its job: that is often why it was interrupted. */
    private boolean awaitEndUninterruptibly(long nanos) {
        long start = parts.scheduler.nanoTime();
        boolean interrupted = false;
        try {
            while (true) {
                interrupted |= Thread.interrupted();
                try {
                    return awaitEnd(nanos - (parts.scheduler.nanoTime() - start));
                } catch (CancellationException e) {
                    // The flag is noted and cleared above.
                }
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    @Override
    public final long checkpoint() {
        refuseFromWithin("checkpoint");
        if (durability == null) {
            throw new IllegalStateException(
                    "Job '%s' keeps no checkpoints. Give its options some.".formatted(control.job()));
        }
        Checkpointer checkpointer = durability.checkpointer();
        long request = checkpointer.request();
        if (!awaitOrEnd(
                () -> checkpointer.hasAnswered(request), checkpointer.timeout().toNanos())) {
            throw new IllegalStateException("The checkpoint is not done after %s. %s"
                    .formatted(Durations.format(checkpointer.timeout()), checkpointer.whyStuck()));
        }
        throwIfFailed();
        String failure =
                checkpointer.hasAnswered(request) ? checkpointer.failure() : "Job '" + control.job() + "' has ended.";
        if (failure != null) {
            throw new IllegalStateException(failure);
        }
        return checkpointer.metrics().lastId();
    }

    @Override
    public final Recovery recovery() {
        return recovery;
    }

    @Override
    public final boolean isDone() {
        return parts.crew.isDone();
    }

    @Override
    public final JobMetrics metrics() {
        return Metrics.read(
                parts.watch,
                durability == null
                        ? CheckpointStats.NONE
                        : durability.checkpointer().metrics());
    }

    final long safeRows(PublisherFeed feed) {
        return durability != null && durability.journalsAtOnce() ? feed.sequenced() : feed.durable();
    }

    final boolean awaitEnd(long nanos) {
        boolean ended = awaitOrEnd(() -> false, nanos);
        if (isDone()) {
            windUp();
        }
        return ended;
    }

    @Override
    public final String explain() {
        return PlanText.of(parts.plan);
    }

    @Override
    public final String explainAsMermaid() {
        return Mermaid.of(outline());
    }

    @Override
    public final Outline outline() {
        return Outline.of(parts.plan);
    }

    @Override
    public final Diagnosis diagnose() {
        return Doctor.diagnose(parts.watch, state(), metrics(), parts.latencyLog);
    }

    @Override
    public final String name() {
        return control.job();
    }

    @Override
    public final JobState state() {
        boolean done = isDone(); // First, since a job can fail on its way to being done.
        if (control.hasFailed()) {
            return JobState.FAILED;
        }
        return done ? JobState.ENDED : control.isRunning() ? JobState.RUNNING : JobState.STOPPING;
    }

    /** An interrupt ends a user's wait and leaves the job running. The thread stays interrupted. */
    final void checkInterrupt() {
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException("Interrupted while waiting for job '" + control.job() + "'.");
        }
    }

    private boolean await(long nanos) {
        refuseFromWithin("await");
        boolean ended = awaitEnd(nanos);
        throwIfFailed();
        return ended;
    }

    private void throwIfFailed() {
        if (control.hasFailed()) {
            windUp();
            throw control.failure();
        }
    }

    private void refuseFromWithin(String method) {
        if (isCalledFromWithin()) {
            throw new IllegalStateException(
                    "%s() was called from inside job '%s', which would wait for itself. Call it from outside."
                            .formatted(method, control.job()));
        }
    }

    private synchronized Publisher publisher(PublisherFeed feed, boolean queued) {
        Publisher publisher = publishers.computeIfAbsent(feed, key -> newPublisher(feed, queued));
        if (parts.plan.options().isInline() && queued != (publisher instanceof QueuedPublisher)) {
            throw new IllegalStateException(
                    "Publisher '%s' cannot be both direct and queued. Declare two with publishers(...) in the options."
                            .formatted(publisher.name()));
        }
        return publisher;
    }
}
