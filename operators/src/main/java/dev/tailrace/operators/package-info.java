/**
 * What users write: pipelines, expressions, aggregates, windows and the common sinks. Start at
 * {@link dev.tailrace.operators.Pipeline}.
 */
@NullMarked
package dev.tailrace.operators;

import org.jspecify.annotations.NullMarked;
