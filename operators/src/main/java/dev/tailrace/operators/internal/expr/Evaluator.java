package dev.tailrace.operators.internal.expr;

import dev.tailrace.core.row.Row;

/**
 * Computes one expression. Immutable and shared by every stage that runs it: all scratch space is in the registers.
 *
 * <p>The result is a word in the form that a row would hold. What does not fit a word is left in the registers, and
 * only where the expression's type calls for it.
 */
public interface Evaluator {
    long evaluate(Row row, Registers registers);
}
