package dev.tailrace.operators.internal.process;

import dev.tailrace.core.row.Row;

/** Gives the rows of one input to the user's function. */
public abstract class Handler {
    /** Runs the function for the row's key. */
    abstract void handle(Row row);
}
