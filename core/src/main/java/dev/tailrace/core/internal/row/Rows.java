package dev.tailrace.core.internal.row;

import dev.tailrace.core.internal.words.Cell;
import dev.tailrace.core.internal.words.Layout;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.Schema;

/** Schema-level access to the row layout, and the codes of the change kinds. */
public final class Rows {
    // In the order of ChangeKind, and as they are stored.
    public static final int INSERT = 0;
    public static final int UPDATE_BEFORE = 1;
    public static final int UPDATE_AFTER = 2;
    public static final int DELETE = 3;

    private Rows() {}

    /** Whether the row takes back an earlier one. */
    public static boolean withdraws(Row row) {
        return (Words.kindCode(row) & 1) != 0;
    }

    public static Layout layout(Schema schema) {
        return Words.layout(schema.newRow());
    }

    public static Cell cell(Schema schema, String column) {
        return layout(schema).cell(schema.field(column).index());
    }

    /** A row of zeros for the engine to write into, or to point at other words. Users cannot change it. */
    public static Row blank(Schema schema) {
        return Words.confine(schema.newRow().copy());
    }

    /** The value that {@link Words#readableAs} has for rows of this schema. */
    public static long fingerprint(Schema schema) {
        return Words.readableAs(schema.newRow());
    }
}
