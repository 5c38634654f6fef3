/** What users write: pipelines, expressions, aggregates, windows and the common sinks. */
@NullMarked
package dev.tailrace.operators;

import org.jspecify.annotations.NullMarked;
