package dev.tailrace.operators.internal.aggregate;

/**
 * What an operator will ask of its aggregates. They pay only for that.
 *
 * @param timed whether rows have an event time
 * @param retracts whether rows may be taken back
 * @param merges whether groups may be merged
 * @param mayBeEmpty whether a group with no rows may be asked for its result
 */
public record Demands(boolean timed, boolean retracts, boolean merges, boolean mayBeEmpty) {
    /** The end of a state layout. */
    String layout() {
        return (timed ? "" : ", in order of arrival")
                + (retracts ? ", retracting" : "")
                + (merges ? ", merging" : "")
                + (mayBeEmpty ? ", may be empty" : "");
    }
}
