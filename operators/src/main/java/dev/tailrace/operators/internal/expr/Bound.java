package dev.tailrace.operators.internal.expr;

import dev.tailrace.core.row.DataType;

/**
 * An expression whose columns and types are settled.
 *
 * @param evaluator computes it
 * @param type the type of its result
 * @param text how plans and errors show it
 * @param usesClock whether it reads processing time
 */
public record Bound(Evaluator evaluator, DataType type, String text, boolean usesClock) {}
