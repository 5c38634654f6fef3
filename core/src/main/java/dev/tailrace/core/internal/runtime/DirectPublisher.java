package dev.tailrace.core.internal.runtime;

import dev.tailrace.core.internal.control.Sampler;
import dev.tailrace.core.internal.input.PublisherFeed;
import dev.tailrace.core.internal.plan.ReplySink;
import dev.tailrace.core.internal.ring.FrameBuffer;
import dev.tailrace.core.job.JobFailedException;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.RowBuilder;
import org.jspecify.annotations.Nullable;

/** The owner's publisher in an inline job: a row runs through the whole pipeline inside the call. */
final class DirectPublisher extends BasePublisher {
    private final InlineJob job;
    private final ReplySink.@Nullable Mailbox mailbox;

    DirectPublisher(InlineJob job, PublisherFeed feed) {
        super(job, feed);
        this.job = job;
        this.mailbox = job.parts.plan.mailbox();
    }

    @Override
    void send(Row row) {
        enter();
        process(row);
    }

    @Override
    Offer trySend(Row row) {
        if (ended || !job.enter()) {
            return refusedOffer();
        }
        try {
            process(row);
            return Offer.ACCEPTED;
        } catch (JobFailedException e) {
            return Offer.FAILED;
        }
    }

    @Override
    public Row call(RowBuilder row) {
        if (mailbox == null) {
            throw new IllegalStateException("call() needs a reply. Bind Sinks.reply() to one output of the job.");
        }
        if (feed.input().limitsJumps()) {
            throw new IllegalStateException(
                    "call() cannot be used with limitJumps: the reply might be to an earlier row that was held. Use publish.");
        }
        publish(row);
        if (mailbox.count() != 1) {
            throw new IllegalStateException(
                    "The row caused %d replies, and call() needs exactly one. Make the pipeline answer every row once."
                            .formatted(mailbox.count()));
        }
        return mailbox.reply();
    }

    @Override
    void publishAll(FrameBuffer rows, long stamp) {
        enter();
        try {
            job.catchUp(feed);
            feed.rows(rows);
            job.leave(stamp);
        } catch (Throwable e) {
            throw job.fail(e);
        }
    }

    @Override
    void signal(int type, long value) {
        enter();
        try {
            job.catchUp(feed);
            feed.signal(type, value);
            job.leave(Sampler.NONE);
        } catch (Throwable e) {
            throw job.fail(e);
        }
    }

    private void enter() {
        if (ended || !job.enter()) {
            throw refusal();
        }
    }

    private void process(Row row) {
        long stamp = sampler.stamp(1);
        try {
            job.catchUp(feed);
            if (mailbox != null) {
                mailbox.empty();
            }
            feed.row(row);
            job.leave(stamp);
        } catch (Throwable e) {
            throw job.fail(e);
        }
    }
}
