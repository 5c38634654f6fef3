package dev.tailrace.core.internal.storage;

import java.io.Closeable;
import java.io.IOException;

/**
 * Appends excerpts to one log.
 *
 * <p>Threading: one thread at a time appends, not always the one that created it. Others may call {@link #force} and
 * {@link #prepareAhead} meanwhile. Any thread may close it once the appends have stopped; both do nothing after that.
 */
public interface LogWriter extends Closeable {
    /** The largest excerpt. */
    int MAX_BYTES = 60_000;

    /** Allocates nothing. Once it returns the excerpt survives the death of the process; before, it is whole or absent. */
    void append(byte[] bytes, int length) throws IOException;

    /** Returns when the log, with all that was appended before the call, would survive a loss of power. */
    void force() throws IOException;

    /** Readies room beyond the last excerpt, so that appends meet no page fault. Returns how much work it did. */
    default int prepareAhead() throws IOException {
        return 0;
    }
}
