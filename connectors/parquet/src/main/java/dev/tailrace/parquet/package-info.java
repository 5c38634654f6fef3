/** Parquet files as sources and sinks. */
@NullMarked
package dev.tailrace.parquet;

import org.jspecify.annotations.NullMarked;
