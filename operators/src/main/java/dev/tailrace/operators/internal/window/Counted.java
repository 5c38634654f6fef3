package dev.tailrace.operators.internal.window;

import org.jspecify.annotations.Nullable;

/**
 * Windows that close on their last row, in log order.
 *
 * @param volume what closes them, if not the number of rows
 */
public record Counted(long rows, @Nullable Volume volume) implements Division {
    @Override
    public String toString() {
        return rows > 0
                ? "windows of " + rows + " rows"
                : "windows of a volume" + (volume == null ? "" : " of " + volume);
    }
}
