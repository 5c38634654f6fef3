package dev.tailrace.core.internal.plan;

import dev.tailrace.core.row.Schema;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the planner knows about a stream.
 *
 * @param schema its columns
 * @param timeUnit the nanoseconds in one step of its event time, or 0 if its rows have none
 * @param updating whether it can update or delete its rows
 * @param key the columns that identify a row of an updating stream (none, if it has just one row), or null
 */
public record Shape(
        Schema schema,
        long timeUnit,
        boolean updating,
        @Nullable List<String> key) {
    public static Shape appendOnly(Schema schema, long timeUnit) {
        return new Shape(schema, timeUnit, false, null);
    }

    public boolean timed() {
        return timeUnit != 0;
    }

    /** The same stream with other columns, among which the key is not known. */
    public Shape withSchema(Schema other) {
        return new Shape(other, timeUnit, updating, null);
    }

    @Override
    public String toString() {
        if (!updating) {
            return "append-only";
        }
        return key == null ? "updating" : "updating by (" + String.join(", ", key) + ")";
    }
}
