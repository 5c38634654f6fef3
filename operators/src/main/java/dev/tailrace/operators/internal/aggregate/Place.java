package dev.tailrace.operators.internal.aggregate;

import dev.tailrace.core.internal.words.Cell;

/**
 * Where one aggregate keeps its state and puts its result.
 *
 * @param offset its first word among those of the group
 * @param cell its column of the output
 * @param label how errors name it
 */
public record Place(int offset, Cell cell, String label) {}
