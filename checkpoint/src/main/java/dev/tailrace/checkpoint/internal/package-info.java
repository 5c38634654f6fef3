/** Offers Chronicle queues to SQL, through {@link java.util.ServiceLoader}. */
@NullMarked
package dev.tailrace.checkpoint.internal;

import org.jspecify.annotations.NullMarked;
