package dev.tailrace.core.internal.runtime;

import dev.tailrace.core.internal.control.Control;
import dev.tailrace.core.internal.control.Sampler;
import dev.tailrace.core.internal.input.ChangePacker;
import dev.tailrace.core.internal.input.PublisherFeed;
import dev.tailrace.core.internal.input.RowGate;
import dev.tailrace.core.internal.ring.FrameBuffer;
import dev.tailrace.core.internal.ring.Frames;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.job.Publisher;
import dev.tailrace.core.job.RowBatch;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.RowBuilder;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiConsumer;

/** What direct and queued publishers have in common. */
abstract sealed class BasePublisher implements Publisher permits DirectPublisher, QueuedPublisher {
    final PublisherFeed feed;
    final Control control;
    final RowGate gate;
    final Sampler sampler;
    boolean ended;

    private final RunningJob job;
    private final ChangePacker changes;
    private final RowBuilder recordRow;
    private final Map<Class<?>, BiConsumer<Record, RowBuilder>> recordWriters = new HashMap<>();

    BasePublisher(RunningJob job, PublisherFeed feed) {
        this.feed = feed;
        this.job = job;
        this.ended = feed.hasEnded();
        this.control = job.control;
        this.sampler = new Sampler(job.parts.plan.options().latencySampling(), job.parts.scheduler);
        this.gate = new RowGate(feed.input(), job.parts.plan.options().maxRowBytes());
        this.changes = new ChangePacker(feed.input(), gate);
        this.recordRow = newRow();
    }

    /** Sends a row that has been checked, waiting if it must. */
    abstract void send(Row row);

    abstract Offer trySend(Row row);

    /** Sends anything but a row; the types are those of {@link Frames}. */
    abstract void signal(int type, long value);

    /** Sends the rows and leaves the buffer empty. The stamp is that of the last. */
    abstract void publishAll(FrameBuffer rows, long stamp);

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
        return new Batch(feed.input(), gate);
    }

    @Override
    public final void publish(RowBuilder row) {
        gate.check(row);
        send(row);
        Words.restart(row);
    }

    @Override
    public final Offer offer(RowBuilder row) {
        gate.check(row);
        return clearIfAccepted(trySend(row), row);
    }

    @Override
    public final void delete(RowBuilder row) {
        send(changes.delete(row));
        Words.restart(row);
    }

    @Override
    public final Offer offerDelete(RowBuilder row) {
        return clearIfAccepted(trySend(changes.delete(row)), row);
    }

    @Override
    public final void update(RowBuilder before, RowBuilder after) {
        send(changes.update(before, after));
        Words.restart(before);
        Words.restart(after);
    }

    @Override
    public final Offer offerUpdate(RowBuilder before, RowBuilder after) {
        return clearIfAccepted(clearIfAccepted(trySend(changes.update(before, after)), before), after);
    }

    @Override
    public final void delete(Record value) {
        delete(write(value, recordRow));
    }

    @Override
    public final void update(Record before, Record after) {
        update(write(before, newRow()), write(after, recordRow));
    }

    @Override
    public final void publish(Record value) {
        publish(write(value, recordRow));
    }

    @Override
    public final void publish(RowBatch rows) {
        if (!(rows instanceof Batch batch) || batch.gate != gate) {
            throw new IllegalArgumentException(
                    "The batch is not of publisher '" + name() + "'. Get one from its newBatch().");
        }
        try {
            publishAll(batch.frames, sampler.stamp(batch.size()));
        } finally {
            batch.recount();
        }
    }

    @Override
    public final void watermark(long epochNanos) {
        signal(Frames.WATERMARK, epochNanos);
    }

    @Override
    public final void heartbeat(long epochNanos) {
        watermark(feed.input().watermarkAt(epochNanos));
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

    private static Offer clearIfAccepted(Offer offer, RowBuilder row) {
        if (offer == Offer.ACCEPTED) {
            Words.restart(row);
        }
        return offer;
    }

    private RowBuilder write(Record value, RowBuilder row) {
        recordWriters
                .computeIfAbsent(value.getClass(), type -> writerFor(value.getClass()))
                .accept(value, row.clear());
        return row;
    }

    private <R extends Record> BiConsumer<Record, RowBuilder> writerFor(Class<R> type) {
        BiConsumer<R, RowBuilder> writer = gate.schema().writer(type);
        return (value, row) -> writer.accept(type.cast(value), row);
    }
}
