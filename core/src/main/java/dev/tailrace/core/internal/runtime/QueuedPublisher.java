package dev.tailrace.core.internal.runtime;

import dev.tailrace.core.internal.control.Sampler;
import dev.tailrace.core.internal.input.PublisherFeed;
import dev.tailrace.core.internal.plan.Plan;
import dev.tailrace.core.internal.ring.FrameBuffer;
import dev.tailrace.core.internal.ring.Frames;
import dev.tailrace.core.internal.ring.Pressure;
import dev.tailrace.core.internal.ring.Ring;
import dev.tailrace.core.internal.ring.RingWriter;
import dev.tailrace.core.internal.settings.JobSettings;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.RowBuilder;
import java.lang.invoke.VarHandle;
import java.util.function.BooleanSupplier;
import org.agrona.concurrent.IdleStrategy;
import org.jspecify.annotations.Nullable;

/** A publisher that copies its rows into a ring for the sequencer. */
final class QueuedPublisher extends BasePublisher {
    private final RunningJob job;
    private final RingWriter ring;
    private final Pressure pressure;
    private final BooleanSupplier callerDrainsRing;
    /** The last thread known to be outside the job, which spares the check for every row. */
    private @Nullable Thread outsider;

    /** @param callerDrainsRing whether the calling thread is one that the ring depends on to make room */
    QueuedPublisher(RunningJob job, PublisherFeed feed, BooleanSupplier callerDrainsRing) {
        super(job, feed);
        this.job = job;
        this.callerDrainsRing = callerDrainsRing;
        JobSettings options = job.parts.plan.options();
        IdleStrategy pause = job.parts.scheduler.newIdleStrategy(job.parts.plan.idling());
        pressure = new Pressure(
                control.job(), "publisher " + feed.input().name + "/" + name(), Plan.FIRST_STAGE, job.parts.scheduler);
        Ring shared = new Ring(options.ringSlots(), pressure);
        ring = shared.writer(work -> awaitRoom(pause, work));
        feed.attach(shared);
    }

    @Override
    void send(Row row) {
        checkMayWait();
        putStamp(sampler.stamp(1));
        ring.putRow(Frames.ROW, 0, row);
        if (!handOver()) {
            throw refusal();
        }
    }

    @Override
    Offer trySend(Row row) {
        if (ended || !control.isRunning()) {
            return refusedOffer();
        }
        if (!ring.hasRoom(1 + Words.length(row))) {
            pressure.refusedOffers.add(1);
            return Offer.FULL;
        }
        long stamp = sampler.stamp(1);
        if (stamp != Sampler.NONE && ring.hasRoomForOneMore(1 + Words.length(row))) {
            putStamp(stamp);
        }
        ring.putRow(Frames.ROW, 0, row);
        if (!handOver()) {
            return refusedOffer();
        }
        return Offer.ACCEPTED;
    }

    @Override
    public Row call(RowBuilder row) {
        throw new IllegalStateException(
                "call() runs a row on the caller's thread. Use the inline() option, and job.publisher on the owner's thread.");
    }

    @Override
    void publishAll(FrameBuffer rows, long stamp) {
        checkMayWait();
        for (; rows.hasFrame(); rows.advance()) {
            long header = rows.header();
            if (stamp != Sampler.NONE && rows.isLast()) {
                putStamp(stamp);
            }
            int at = ring.claim(header);
            System.arraycopy(rows.words(), rows.at(), ring.words(), at, Frames.length(header));
        }
        if (!handOver()) {
            throw refusal();
        }
    }

    @Override
    void signal(int type, long value) {
        checkMayWait();
        ring.putWord(type, 0, value);

        if (!handOver()) {
            throw refusal();
        }
    }

    /**
     * Publishes what has been claimed, and returns whether the job will process it.
     *
     * <p>A closing job changes its phase and then reads the ring's cursor; we move the cursor and then read the phase.
     * With the fence, at least one of us sees the other, so no row is both accepted and left behind.
     */
    private boolean handOver() {
        ring.publish();
        VarHandle.fullFence();
        return control.isRunning() || madeTheCut();
    }

    /** It goes ahead of its row, so that a wait for room cannot fail once the row is in. */
    private void putStamp(long stamp) {
        if (stamp != Sampler.NONE) {
            ring.putWord(Frames.STAMP, 0, stamp);
        }
    }

    private boolean madeTheCut() {
        return !control.hasFailed() && ring.claimed() <= feed.cut();
    }

    private void checkMayWait() {
        if (ended || !control.isRunning()) {
            throw refusal();
        }
        if (outsider != Thread.currentThread()) {
            if (job.isCalledFromWithin()) {
                throw selfDeadlock();
            }
            outsider = Thread.currentThread();
        }
    }

    private void awaitRoom(IdleStrategy pause, int work) {
        if (!control.isRunning()) {
            throw refusal();
        }
        if (callerDrainsRing.getAsBoolean()) {
            throw selfDeadlock();
        }
        job.checkInterrupt();
        pause.idle(work);
    }

    private IllegalStateException selfDeadlock() {
        return new IllegalStateException(
                "Publisher '%s' was used by a thread that runs job '%s', which would wait for itself on a full ring. Use offer."
                        .formatted(name(), control.job()));
    }
}
