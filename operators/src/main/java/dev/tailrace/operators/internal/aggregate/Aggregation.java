package dev.tailrace.operators.internal.aggregate;

import dev.tailrace.core.row.Schema;
import java.util.List;

/**
 * All the aggregates of one operator, as one accumulator.
 *
 * @param accumulator runs them all
 * @param stateWords the words that a group needs
 * @param sides what {@link Group#open} makes for them; if there is none, {@link Accumulator#clear} does nothing
 * @param output the schema of a result: the operator's own columns, then one for each aggregate
 * @param text how plans show the aggregates
 * @param layout all that gives the words of state their meaning
 * @param usesClock whether an argument reads processing time
 */
public record Aggregation(
        Accumulator accumulator,
        int stateWords,
        List<Side<?>> sides,
        Schema output,
        String text,
        String layout,
        boolean usesClock) {}
