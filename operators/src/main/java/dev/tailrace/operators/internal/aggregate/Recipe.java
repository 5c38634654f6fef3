package dev.tailrace.operators.internal.aggregate;

import dev.tailrace.core.row.DataType;
import java.util.function.Function;

/**
 * A bound aggregate that waits for its place, which is known only when the whole output schema is.
 *
 * @param type the type of its result
 * @param words how many it needs in each group
 */
public record Recipe(DataType type, int words, Function<Place, Accumulator> maker) {}
