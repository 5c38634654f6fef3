package dev.tailrace.core.internal.runtime;

import dev.tailrace.core.internal.control.Control;
import dev.tailrace.core.internal.input.PublisherFeed;
import dev.tailrace.core.internal.input.RowGate;
import dev.tailrace.core.internal.ring.FrameBuffer;
import dev.tailrace.core.internal.ring.Frames;
import dev.tailrace.core.job.Publisher;
import dev.tailrace.core.job.RowBatch;
import dev.tailrace.core.row.RowBuilder;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiConsumer;

/** What direct and queued publishers have in common. */
abstract sealed class BasePublisher implements Publisher permits DirectPublisher, QueuedPublisher {
    final PublisherFeed feed;
    final Control control;
    final RowGate gate;
    boolean ended;

    private final RunningJob job;
    private final RowBuilder recordRow;
    private final Map<Class<?>, BiConsumer<Record, RowBuilder>> recordWriters = new HashMap<>();

    BasePublisher(RunningJob job, PublisherFeed feed) {
        this.feed = feed;
        this.job = job;
        this.ended = feed.hasEnded();
        this.control = job.control;
        this.gate = new RowGate(feed.input(), job.parts.plan.options().maxRowBytes());
        this.recordRow = newRow();
    }

    /** Sends anything but a row; the types are those of {@link Frames}. */
    abstract void signal(int type, long value);

    /** Sends the rows and leaves the buffer empty. */
    abstract void publishAll(FrameBuffer rows);

    @Override
    public final String name() {
        return feed.name();
    }

    @Override
    public final RowBuilder newRow() {
        return gate.schema().newRow();
    }

    @Override
    public final RowBatch newBatch() {
        return new Batch(gate);
    }

    @Override
    public final void publish(Record value) {
        recordWriters
                .computeIfAbsent(value.getClass(), type -> writerFor(value.getClass()))
                .accept(value, recordRow.clear());
        publish(recordRow);
    }

    @Override
    public final void publish(RowBatch rows) {
        if (!(rows instanceof Batch batch) || batch.gate != gate) {
            throw new IllegalArgumentException(
                    "The batch is not of publisher '" + name() + "'. Get one from its newBatch().");
        }
        try {
            publishAll(batch.frames);
        } finally {
            batch.recount();
        }
    }

    @Override
    public final void watermark(long epochNanos) {
        signal(Frames.WATERMARK, epochNanos);
    }

    @Override
    public final void idle() {
        signal(Frames.IDLE, 1);
    }

    @Override
    public final void caughtUp(boolean caughtUp) {
        signal(Frames.CAUGHT_UP, caughtUp ? 1 : 0);
    }

    @Override
    public final void end() {
        if (!ended) {
            signal(Frames.END, 0);
            ended = true;
        }
    }

    @Override
    public final long sequenced() {
        return feed.sequenced();
    }

    @Override
    public final long safe() {
        return job.safeRows(feed);
    }

    /** Why the job takes no more from this publisher. */
    final RuntimeException refusal() {
        if (control.hasFailed()) {
            return control.failure();
        }
        return new IllegalStateException("Publisher '%s' takes no more rows: %s."
                .formatted(name(), ended ? "it has ended" : "job '" + control.job() + "' is finished or closed"));
    }

    final Offer refusedOffer() {
        return control.hasFailed() ? Offer.FAILED : Offer.CLOSED;
    }

    private <R extends Record> BiConsumer<Record, RowBuilder> writerFor(Class<R> type) {
        BiConsumer<R, RowBuilder> writer = gate.schema().writer(type);
        return (value, row) -> writer.accept(type.cast(value), row);
    }
}
