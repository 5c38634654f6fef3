package dev.tailrace.core.internal.plan;

import dev.tailrace.core.row.Schema;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the planner knows about a stream.
 *
 * <p>A row that is withdrawn, by a delete or an update-before, has the values and the event time that it came with.
 *
 * @param schema its columns
 * @param timeUnit the nanoseconds in one step of its event time, or 0 if its rows have none
 * @param updating whether it can update or delete its rows
 * @param key the columns that identify a row of an updating stream (none, if it has just one row), or null
 * @param lateness how far behind the watermark the windows upstream may still revise their results, in nanoseconds
 * @param expires whether a window upstream ever stops taking rows
 */
public record Shape(
        Schema schema,
        long timeUnit,
        boolean updating,
        @Nullable List<String> key,
        long lateness,
        boolean expires) {
    public static Shape appendOnly(Schema schema, long timeUnit) {
        return new Shape(schema, timeUnit, false, null, 0, false);
    }

    /** An append-only stream made from all of these. It has the finest event time among them, if they all have one. */
    public static Shape from(List<Shape> inputs, Schema schema) {
        return new Shape(
                schema,
                inputs.stream().mapToLong(Shape::timeUnit).min().orElseThrow(),
                false,
                null,
                inputs.stream().mapToLong(Shape::lateness).max().orElseThrow(),
                inputs.stream().anyMatch(Shape::expires));
    }

    public boolean timed() {
        return timeUnit != 0;
    }

    /** The same stream with other columns, among which the key is not known. */
    public Shape withSchema(Schema other) {
        return new Shape(other, timeUnit, updating, null, lateness, expires);
    }

    public Shape withChanges(boolean updates, @Nullable List<String> newKey) {
        return new Shape(schema, timeUnit, updates, updates ? newKey : null, lateness, expires);
    }

    public Shape withTimeUnit(long unit) {
        return new Shape(schema, unit, updating, key, lateness, expires);
    }

    @Override
    public String toString() {
        if (!updating) {
            return "append-only";
        }
        return key == null ? "updating" : "updating by (" + String.join(", ", key) + ")";
    }
}
