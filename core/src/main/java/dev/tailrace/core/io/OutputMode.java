package dev.tailrace.core.io;

/** The form in which a sink takes a stream's changes. More may be added. */
public enum OutputMode {
    /** Inserts only. An updating stream is refused. */
    APPEND,
    /** Inserts, new values and deletes, each of which replaces the row with the same key. The stream needs a key. */
    UPDATE,
    /** The full changelog: each new value comes after the old value that it replaces. */
    RETRACT,
    /** The whole table, at an interval and at the end. It is the mode of a {@link CompleteSink}. */
    COMPLETE
}
