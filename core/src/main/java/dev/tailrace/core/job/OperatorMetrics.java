package dev.tailrace.core.job;

import java.time.Duration;
import java.util.Optional;

/** The counters of one input, operator or output, summed over its parallel stages. Immutable.
 *
 * <p>Rows in and out count from the start of this run, its replay included. The rest go on from the checkpoint.
 *
 * <p>Only Tailrace implements it, and later versions may add methods.
 */
public interface OperatorMetrics {
    String name();

    long rowsIn();

    /** Rows of its main result; side outputs are not counted here. */
    long rowsOut();

    /** Rows left out because they came too late. A row counts once for each window that it missed. */
    long lateRows();

    /** Rows that had nothing to act on, or that the step exists to drop: one between two sampled windows, a delete of a row that is not held, a duplicate, or the loser of a ranking. */
    long skippedRows();

    /** Records of an input that could not become rows or whose jump in time was diverted, or rows that were left out because they failed this step. */
    long badRecords();

    /** The watermark that it has reached, in nanoseconds since the epoch; {@code Long.MIN_VALUE} before the first. */
    long watermark();

    /** How far the watermark is behind the job's clock; negative if it is ahead. Empty before the first and after the last. */
    Optional<Duration> watermarkLag();

    /** For an input with event time: the publisher or split that is furthest behind, and so holds its watermark. Empty if all
     * are idle or have ended, and for anything but such an input. */
    Optional<String> watermarkHolder();

    /** Distinct keys that have any state, with a standard error of about 3%. A handful of keys is nearly always counted exactly. */
    long estimatedKeys();

    /** Entries in its keyed state: one for each key, or for each of a key's open windows, held rows or list items. */
    long stateEntries();

    /** Timers that are set, among them one for each open window. */
    long timers();

    /** The pages that hold its entries, in memory or spilled, and their hash index. */
    long stateBytes();
}
