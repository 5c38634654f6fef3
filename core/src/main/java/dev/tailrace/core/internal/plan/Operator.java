package dev.tailrace.core.internal.plan;

import dev.tailrace.core.row.Row;

/**
 * One running instance of a step in a pipeline. Confined to its stage's thread.
 *
 * <p>What it emits must follow from the calls below and nothing else, and all that it keeps from one change to the next
 * must be in the tables of its context. An update-before row is always followed at once by its update-after.
 */
public abstract class Operator {
    /** Called on the thread that starts the job, before any event. */
    public void open() throws Exception {}

    public abstract void onRow(int input, Row row) throws Exception;

    /**
     * Fires what the watermark, the minimum over the inputs, has made due.
     *
     * @return the watermark to pass on after those results; lower, if earlier rows may still be emitted. A hold must be no
     *     lower than the watermark was when it was taken, or parallel stages would pass on another than one stage does
     */
    public long onWatermark(long watermark) {
        return watermark;
    }

    /** A chance to fetch the state of rows that are about to come. It must not throw, emit, change state or run users' code. */
    public void lookAhead(Upcoming upcoming) {}

    /** Processing time has moved. Only for an operator that {@linkplain OperatorSpec#usesClock uses the clock}. */
    public void onTick() {}

    /** Every input of the job has ended. It follows the last watermark, and is all that a stream with no event time gets. */
    public void onFinish() {}

    /** The change is complete. Only after {@link OperatorContext#requestChangeEnd}. */
    public void onChangeEnd() throws Exception {}

    /** The stage has no more events at hand. Only after {@link OperatorContext#requestFlush}. It must not emit. */
    public void flush() throws Exception {}

    /** A barrier is passing, between two changes. Tables are frozen for the operator, so few need this. */
    public void onBarrier() {}

    /** Called once if {@link #open} was; {@code finished} says whether all the input was processed. */
    public void close(boolean finished) throws Exception {}
}
