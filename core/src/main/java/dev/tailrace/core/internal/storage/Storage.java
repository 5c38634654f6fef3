package dev.tailrace.core.internal.storage;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;

/**
 * A flat folder of append-only logs. It need not detect damage: {@link RecordReader} does that.
 *
 * <p>Thread-safe. Names are lower-case letters, digits and dashes. Its {@code toString()} says where it is.
 */
public interface Storage extends Closeable {
    /** Opens a storage. For writing it also takes a lock that keeps every other writer out until it is closed. */
    interface Opener {
        Storage open(boolean forWriting) throws IOException;
    }

    /** The names of its logs, in no order. */
    List<String> list() throws IOException;

    /** Starts a log, in place of any that has the name. */
    LogWriter create(String name) throws IOException;

    /** Reads a log from its start, changing nothing. It may still be being written. */
    LogReader open(String name) throws IOException;

    /** Puts all of a log that has no writer on disk, as {@link LogWriter#force} would have. */
    void force(String name) throws IOException;

    /** Renames a closed log, atomically and durably. */
    void rename(String from, String to) throws IOException;

    /** Removes a log, if it is there. A crash may leave part of it. */
    void delete(String name) throws IOException;
}
