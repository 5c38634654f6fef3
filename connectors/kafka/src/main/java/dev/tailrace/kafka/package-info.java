/** Kafka topics as sources and sinks. */
@NullMarked
package dev.tailrace.kafka;

import org.jspecify.annotations.NullMarked;
