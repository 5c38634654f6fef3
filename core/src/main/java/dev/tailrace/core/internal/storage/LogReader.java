package dev.tailrace.core.internal.storage;

import java.io.Closeable;
import java.io.IOException;

/** Reads the excerpts of one log in order. One thread at a time. */
public interface LogReader extends Closeable {
    /**
     * Copies the next excerpt into an array of {@link LogWriter#MAX_BYTES}.
     *
     * @return its length, or -1 if there is none for now
     * @throws DamagedLogException if the log goes on but cannot be followed
     */
    int read(byte[] into) throws IOException;
}
