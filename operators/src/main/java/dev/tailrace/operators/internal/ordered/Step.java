package dev.tailrace.operators.internal.ordered;

import dev.tailrace.core.row.Row;

/** What an {@link Ordering} does with the rows of a key, once it is their turn. */
public interface Step {
    /** The buffer that holds the key of the rows at hand. The ordering fills it. */
    Row key();

    /** Takes one row. The time is its event time, but no earlier than the watermark; or the clock, if it has none. */
    void accept(Row row, long time);

    /** Takes all the key's rows of one event time, in the order of the log. */
    default void acceptPeers(RowList peers, long time) {
        for (int i = 0; i < peers.size(); i++) {
            accept(peers.get(i), time);
        }
    }

    /** No row will be accepted with a time before this one. */
    default void reached(long time) {}
}
