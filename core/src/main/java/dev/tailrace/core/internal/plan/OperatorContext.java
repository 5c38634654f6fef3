package dev.tailrace.core.internal.plan;

import dev.tailrace.core.internal.state.Table;
import dev.tailrace.core.internal.time.Times;
import dev.tailrace.core.row.Row;

/** What its stage offers a running operator. */
public interface OperatorContext {
    String name();

    /** Where the rows of a port go. Port 0 is the main result. */
    Receiver output(int port);

    /** Whether anything downstream needs the old values of updated rows. */
    boolean wantsUpdateBefore();

    /** Declares a table of keyed state. */
    Table table(String name, Table.Feature... features);

    /** The minimum over the inputs, as of the events before this one. */
    long watermark();

    /** The time of the latest tick. */
    long processingTime();

    /**
     * Announces one firing, before its rows. A keyed operator must do so for all that it emits outside {@code onRow}, in
     * rising order of (time, key group): that is the order in which parallel stages are merged. At the end of a change the time is {@link Times#START}.
     *
     * @return false if the firing is known to fail and is left out: its state goes as usual, and it gives no result
     */
    boolean firing(long time, int keyGroup, Row key);

    /** Asks for one call of {@link Operator#onChangeEnd}. */
    void requestChangeEnd();

    /** Asks for one call of {@link Operator#flush}. */
    void requestFlush();

    void countLateRows(long count);

    /** Counts a row that had nothing to act on, such as the delete of a row that is not held. */
    void countSkippedRow();

    /** Says that results wait for this table's timers, by the clock or by the watermark, so that a diagnosis can name the next. */
    void resultsAwait(Table timed, boolean byClock);
}
