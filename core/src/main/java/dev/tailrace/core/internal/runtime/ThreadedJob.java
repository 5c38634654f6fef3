package dev.tailrace.core.internal.runtime;

import dev.tailrace.core.internal.control.TaskThread;
import dev.tailrace.core.internal.input.PublisherFeed;
import dev.tailrace.core.internal.input.SourceFeed;
import dev.tailrace.core.job.Idling;
import dev.tailrace.core.job.Publisher;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** A job with a thread for each stage. */
final class ThreadedJob extends RunningJob {
    /** How long threads get to notice a failure, and then how long to obey an interrupt. */
    private static final long GRACE_NANOS = 1_000_000_000;

    private final List<TaskThread> stages = new ArrayList<>();
    private final List<TaskThread> sources = new ArrayList<>();
    private volatile boolean woundUp;

    ThreadedJob(Assembly parts) {
        super(parts);
        Idling idling = parts.plan.options().idling();
        stages.add(new TaskThread(parts.sequencer, control, parts.scheduler, idling));
        parts.line.tasks().forEach(task -> stages.add(new TaskThread(task, control, parts.scheduler, idling)));
        parts.sources.stream().map(SourceFeed::thread).filter(Objects::nonNull).forEach(sources::add);
    }

    @Override
    void begin() {
        try {
            // A source may be blocked where no interrupt reaches, as on standard input, and must not hold the JVM.
            sources.forEach(thread -> thread.start(true));
            stages.forEach(thread -> thread.start(false));
        } catch (RuntimeException | OutOfMemoryError e) {
            control.fail("to start its threads", e);
            throw control.failure();
        }
    }

    @Override
    public int poll() {
        throw notInline("poll");
    }

    @Override
    public void release() {
        throw notInline("release");
    }

    @Override
    public boolean isDone() {
        return allEnded(stages);
    }

    @Override
    boolean isCalledFromWithin() {
        return control.owns(Thread.currentThread());
    }

    @Override
    Publisher newPublisher(PublisherFeed feed, boolean queued) {
        return new QueuedPublisher(this, feed, () -> control.owns(Thread.currentThread()));
    }

    @Override
    boolean awaitEnd(long nanos) {
        boolean ended = pauseUntil(
                () -> {
                    if (isDone() || control.hasFailed()) {
                        return true;
                    }
                    checkInterrupt();
                    return false;
                },
                nanos);
        if (ended && !control.hasFailed()) {
            windUp();
        }
        return ended;
    }

    @Override
    void windUp() {
        if (woundUp) {
            return;
        }
        if (!pauseUntil(this::isDone, GRACE_NANOS)) {
            stages.forEach(TaskThread::interrupt);
            sources.forEach(TaskThread::interrupt);
        }
        pauseUntil(() -> isDone() && allEnded(sources), GRACE_NANOS);
        stages.forEach(TaskThread::reap);
        sources.forEach(TaskThread::reap);
        woundUp = true;
    }

    @Override
    String whyStuck() {
        return "Still busy: %s. Look for a sink or function that blocks, or raise closeTimeout."
                .formatted(stages.stream()
                        .filter(thread -> !thread.hasEnded())
                        .map(TaskThread::name)
                        .toList());
    }

    private static boolean allEnded(List<TaskThread> threads) {
        for (int i = 0; i < threads.size(); i++) {
            if (!threads.get(i).hasEnded()) {
                return false;
            }
        }
        return true;
    }

    private IllegalStateException notInline(String method) {
        return new IllegalStateException(
                "%s() is for inline jobs, and '%s' has threads of its own. Drop the call, or use the inline() option."
                        .formatted(method, control.job()));
    }
}
