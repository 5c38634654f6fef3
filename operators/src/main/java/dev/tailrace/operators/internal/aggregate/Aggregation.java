package dev.tailrace.operators.internal.aggregate;

import dev.tailrace.core.row.Schema;

/**
 * All the aggregates of one operator, as one accumulator.
 *
 * @param accumulator runs them all
 * @param stateWords the words that a group needs
 * @param textSlots how many slots of {@link KeptTexts} they use
 * @param output the schema of a result: the operator's own columns, then one for each aggregate
 * @param text how plans show the aggregates
 * @param layout all that gives the words of state their meaning
 * @param usesClock whether an argument reads processing time
 */
public record Aggregation(
        Accumulator accumulator,
        int stateWords,
        int textSlots,
        Schema output,
        String text,
        String layout,
        boolean usesClock) {}
