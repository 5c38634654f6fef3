package dev.tailrace.core.internal.runtime;

import dev.tailrace.core.internal.control.Scheduler;
import dev.tailrace.core.internal.input.InputLog;
import dev.tailrace.core.internal.input.PublisherFeed;
import dev.tailrace.core.internal.input.Sequencer;
import dev.tailrace.core.internal.recovery.Durability;
import dev.tailrace.core.job.Idling;
import dev.tailrace.core.job.JobFailedException;
import dev.tailrace.core.job.Publisher;
import dev.tailrace.core.job.Recovery;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import org.agrona.concurrent.IdleStrategy;
import org.jspecify.annotations.Nullable;

/**
 * A job with no thread of its own: it runs inside the calls of the thread that owns it.
 *
 * <p>Ownership is what lets a row pass with no lock and no fence. It changes hands only through {@link #owner}, or by
 * the owner's death, and either orders the old owner's writes before the new one's reads.
 */
final class InlineJob extends RunningJob {
    private final AtomicReference<@Nullable Thread> owner = new AtomicReference<>();
    private final Sequencer sequencer;
    private final InputLog log;
    /** Whether the owner's rows must wait for queued rows or the clock. */
    private volatile boolean mustCatchUp;

    /** Whether the owner has stopped the sequencer. The threads that write checkpoints may outlast it. */
    private volatile boolean done;
    /** Whether the owner is inside the job. */
    private boolean busy;

    InlineJob(Assembly parts, @Nullable Durability durability, Recovery recovery) {
        super(parts, durability, recovery);
        sequencer = parts.sequencer;
        log = parts.log;
        mustCatchUp = sequencer.mustCatchUp();
    }

    /**
     * Takes the owner into the job to publish. Returns false if the job takes no more rows. Otherwise the caller goes on
     * to {@link #catchUp} and {@link #leave}, or to {@link #fail} if anything is thrown.
     */
    boolean enter() {
        checkOwner();
        if (!control.isRunning()) {
            // Another thread has asked for the end, and only the owner can bring it about.
            awaitEnd(FOR_EVER);
            return false;
        }
        busy = true;
        return true;
    }

    void catchUp(PublisherFeed publishing) {
        sequencer.serveBarrier();
        if (mustCatchUp) {
            sequencer.catchUp(publishing);
        }
    }

    void leave(long stamp) {
        // A function may have caught the exception that was unwinding the job.
        control.abortIfFailed();
        log.flush();
        log.stamp(stamp);
        busy = false;
    }

    JobFailedException fail(Throwable cause) {
        control.fail("in the sequencer", cause);
        end();
        return control.failure();
    }

    @Override
    public int poll() {
        checkOwner();
        int work = cycle();
        control.throwIfFailed();
        return work;
    }

    @Override
    public void release() {
        checkOwner();
        owner.set(null);
    }

    @Override
    boolean isCalledFromWithin() {
        return (isOwner() && busy) || control.owns(Thread.currentThread());
    }

    @Override
    Publisher newPublisher(PublisherFeed feed, boolean queued) {
        if (!queued) {
            return new DirectPublisher(this, feed);
        }
        mustCatchUp = true;
        return new QueuedPublisher(this, feed, this::isOwner);
    }

    @Override
    boolean awaitOrEnd(BooleanSupplier condition, long nanos) {
        Scheduler scheduler = parts.scheduler;
        IdleStrategy working = scheduler.newIdleStrategy(parts.plan.idling());
        IdleStrategy watching = scheduler.newIdleStrategy(Idling.BACK_OFF);
        boolean wasOwner = isOwner();
        long start = scheduler.nanoTime();
        try {
            while (!isDone() && !condition.getAsBoolean()) {
                if (!done && tryToOwn()) {
                    working.idle(cycle());
                } else if (control.hasFailed()) {
                    break;
                } else {
                    watching.idle(0);
                }
                if (!isDone() && !condition.getAsBoolean()) {
                    if (nanos != FOR_EVER && scheduler.nanoTime() - start >= nanos) {
                        return false;
                    }
                    checkInterrupt();
                }
            }
            return true;
        } finally {
            if (!wasOwner) {
                owner.compareAndSet(Thread.currentThread(), null);
            }
        }
    }

    @Override
    void windUp() {
        if (tryToOwn()) {
            end();
        }
        super.windUp();
    }

    @Override
    String whyStuck() {
        Thread thread = owner.get();
        return thread == null || isOwner()
                ? "Its rows took too long. Raise closeTimeout."
                : "It belongs to thread '%s', which must close it, poll it or release() it."
                        .formatted(thread.getName());
    }

    private int cycle() {
        if (done) {
            return 0;
        }
        busy = true;
        int work = 0;
        try {
            control.abortIfFailed();
            work = sequencer.doWork();
        } catch (Throwable e) {
            control.fail("in the sequencer", e);
        }
        if (sequencer.isDone() || control.hasFailed()) {
            end();
            return work;
        }
        busy = false;
        return work;
    }

    private void end() {
        if (!done) {
            busy = true;
            sequencer.onClose();
            done = true;
            parts.crew.leave();
        }
        busy = false;
    }

    private boolean isOwner() {
        return owner.get() == Thread.currentThread();
    }

    private boolean tryToOwn() {
        Thread current = owner.get();
        return current == Thread.currentThread()
                || ((current == null || !current.isAlive()) && owner.compareAndSet(current, Thread.currentThread()));
    }

    private void checkOwner() {
        if (!isOwner() || busy) {
            claimOrRefuse();
        }
    }

    private void claimOrRefuse() {
        if (!tryToOwn()) {
            throw new IllegalStateException(
                    "Inline job '%s' belongs to another thread. Use queuedPublisher, or have the owner call release()."
                            .formatted(control.job()));
        }
        if (busy) {
            throw new IllegalStateException(
                    "Job '%s' was called from inside one of its own callbacks. Use offer on a queuedPublisher."
                            .formatted(control.job()));
        }
    }
}
