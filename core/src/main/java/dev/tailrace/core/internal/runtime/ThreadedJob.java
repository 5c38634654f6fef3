package dev.tailrace.core.internal.runtime;

import dev.tailrace.core.internal.input.PublisherFeed;
import dev.tailrace.core.internal.recovery.Durability;
import dev.tailrace.core.job.Publisher;
import dev.tailrace.core.job.Recovery;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** A job with a thread for each stage. */
final class ThreadedJob extends RunningJob {
    ThreadedJob(Assembly parts, @Nullable Durability durability, Recovery recovery) {
        super(parts, durability, recovery);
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
    boolean isCalledFromWithin() {
        return control.owns(Thread.currentThread());
    }

    @Override
    Publisher newPublisher(PublisherFeed feed, boolean queued) {
        return new QueuedPublisher(this, feed, this::isCalledFromWithin);
    }

    @Override
    boolean awaitOrEnd(BooleanSupplier condition, long nanos) {
        return parts.crew.pauseUntil(
                () -> {
                    if (condition.getAsBoolean() || isDone() || control.hasFailed()) {
                        return true;
                    }
                    checkInterrupt();
                    return false;
                },
                nanos);
    }

    @Override
    String whyStuck() {
        return "Still busy: %s. Look for a sink, function or disk that blocks, or raise closeTimeout."
                .formatted(parts.crew.busy());
    }

    private IllegalStateException notInline(String method) {
        return new IllegalStateException(
                "%s() is for inline jobs, and '%s' has threads of its own. Drop the call, or use the inline() option."
                        .formatted(method, control.job()));
    }
}
