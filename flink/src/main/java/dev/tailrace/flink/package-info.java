/** Runs a pipeline on Apache Flink. Start at {@link dev.tailrace.flink.FlinkPipeline}. */
@NullMarked
package dev.tailrace.flink;

import org.jspecify.annotations.NullMarked;
