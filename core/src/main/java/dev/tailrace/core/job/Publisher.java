package dev.tailrace.core.job;

import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.RowBuilder;

/**
 * Puts rows into one input of a job. It has its own watermark. Its rows keep their order; between publishers, the
 * order is the one in which the job takes them, which in a threaded job need not be that of the calls.
 *
 * <p>Threading: one thread at a time. A row that is accepted is processed unless the job fails. A row with an unset
 * column, of another schema or over the size limit is refused with {@code IllegalArgumentException}, and the job goes
 * on. Publishing to a job that has failed throws {@link JobFailedException}, and to one that is closed or finished,
 * {@code IllegalStateException}.
 *
 * <p>Only Tailrace implements it, and later versions may add methods.
 */
public interface Publisher {
    /** The answer to {@link #offer}. More may be added. */
    enum Offer {
        ACCEPTED,
        /** There is no room now; try again. */
        FULL,
        /** The job or this publisher takes no more rows. */
        CLOSED,
        /** The job has failed; {@link Job#await()} throws the cause. */
        FAILED
    }

    /** The name that {@link JobOptions.Builder#publishers} gave it, or else its input's. */
    String name();

    /** A new builder for the input's rows. Keep it and reuse it. */
    RowBuilder newRow();

    /** A new, empty batch. Keep it and reuse it. */
    RowBatch newBatch();

    /** Copies the row into the job, waiting while the ring is full, and clears the builder. */
    void publish(RowBuilder row);

    /** Publishes a record, matched to the columns by name. Allocates. */
    void publish(Record value);

    /** Hands over all the rows in one step, as far as the ring has room, and clears the batch. If it throws part of the
     * way, the batch keeps the rows that it had not reached, and once the job is done {@link #sequenced()} says how many went in. */
    void publish(RowBatch rows);

    /** Like {@code publish}, but never waits. The builder is cleared only if the row is accepted. */
    Offer offer(RowBuilder row);

    /**
     * Withdraws a row, and clears the builder. For a changelog, give the whole row as it was published. For an input with
     * {@code upsertBy}, give its key; other columns are ignored. It moves no watermark, and counts as one row.
     *
     * @throws IllegalArgumentException if the input is append-only; the job goes on
     */
    void delete(RowBuilder row);

    /** Withdraws a record, matched to the columns by name. Allocates. */
    void delete(Record value);

    /**
     * Replaces a row of a changelog in one change, and clears both builders. It counts as one row.
     *
     * @throws IllegalArgumentException if the input is not a changelog; the job goes on
     */
    void update(RowBuilder before, RowBuilder after);

    /** Replaces a record, matched to the columns by name. Allocates. */
    void update(Record before, Record after);

    /** Like {@code delete}, but never waits. */
    Offer offerDelete(RowBuilder row);

    /** Like {@code update}, but never waits. */
    Offer offerUpdate(RowBuilder before, RowBuilder after);

    /**
     * Publishes a row to an inline job and returns the one row that it caused at the job's reply sink. The reply is valid
     * until the job is next used.
     *
     * @throws IllegalStateException if there was no reply or more than one, a delete being none; the row has still been processed
     */
    Row call(RowBuilder row);

    /** Promises that no row earlier than this follows. A watermark lower than the current one has no effect. */
    void watermark(long epochNanos);

    /**
     * Says that time has reached this, though there is no row to show it. The watermark moves as it would for a row of that time,
     * so the input's delay applies, but no limit on jumps does.
     */
    void heartbeat(long epochNanos);

    /** Stops this publisher from holding the watermark back, until its next row or watermark. */
    void idle();

    /** Says whether all that exists so far has been published; see {@link EventTime#followClock}. */
    void caughtUp(boolean caughtUp);

    /** Says that this publisher has no more rows. The job finishes when all its inputs have ended. */
    void end();

    /**
     * How many of this publisher's rows have entered the job's input log, in this run and those that it recovered. Straight
     * after a restart, the row to publish next is the one after these. Any thread may ask.
     */
    long sequenced();

    /**
     * How many of this publisher's rows a restart would not need again: those in the journal (on disk, with {@code fsync}),
     * or with no journal, those in a checkpoint. Any thread may ask.
     */
    long safe();
}
