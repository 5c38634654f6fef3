package dev.tailrace.core.job;

import java.time.Duration;

/**
 * The counters of one ring between two threads. Immutable.
 *
 * <p>Only Tailrace implements it, and later versions may add methods.
 */
public interface RingMetrics {
    /** Who writes to it: a stage such as {@code stage-1}, or {@code publisher trades/venue-a}, or {@code source quotes}. */
    String from();

    /** The stage that reads it. */
    String to();

    /** Its capacity; see {@link JobOptions.Builder#ringSlots}. */
    int slots();

    /** The slots that its reader has yet to give back. */
    int usedSlots();

    /** How long its writer has waited for room in all, with a wait that is still going on. */
    Duration blocked();

    /** How many offers found it full. */
    long refusedOffers();
}
