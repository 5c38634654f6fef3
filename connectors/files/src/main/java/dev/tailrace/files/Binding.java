package dev.tailrace.files;

import dev.tailrace.core.row.Field;

/**
 * Where a field's value stands in a record.
 *
 * @param cell its index from 0, or {@link #NONE} for an optional column that the file lacks
 * @param clockCell for a time in two cells, that of the time of day; otherwise {@link #NONE}
 */
record Binding(Field field, int cell, int clockCell) {
    static final int NONE = -1;

    boolean isJoined() {
        return clockCell != NONE;
    }

    int lastCell() {
        return Math.max(cell, clockCell);
    }

    boolean isPartOf(Binding other) {
        return !isJoined() && other.isJoined() && (cell == other.cell || cell == other.clockCell);
    }

    String label(Header header) {
        return header.label(cell) + (isJoined() ? " + " + header.label(clockCell) : "");
    }
}
