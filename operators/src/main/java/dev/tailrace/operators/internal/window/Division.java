package dev.tailrace.operators.internal.window;

/** A way to divide the rows of a key into windows. Its {@code toString} is for the plan. */
public sealed interface Division permits Grid, Sessions, Counted {}
