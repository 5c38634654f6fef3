package dev.tailrace.operators.internal.window;

/** Windows that close on their last row, in log order. */
public record Counted(long rows) implements Division {
    @Override
    public String toString() {
        return "windows of " + rows + " rows";
    }
}
