/** Offers Kafka topics to SQL, through {@link java.util.ServiceLoader}. */
@NullMarked
package dev.tailrace.kafka.internal;

import org.jspecify.annotations.NullMarked;
