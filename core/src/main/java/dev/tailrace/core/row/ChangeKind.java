package dev.tailrace.core.row;

/**
 * What a row does to the table that its stream describes. Rows of an append-only stream are all inserts.
 *
 * <p>There will be no other kinds.
 */
public enum ChangeKind {
    /** A new row. */
    INSERT,
    /** The old value of an updated row. The next row of the stream is its new value. */
    UPDATE_BEFORE,
    /** The new value of an updated row. */
    UPDATE_AFTER,
    /** A row that is withdrawn. */
    DELETE
}
