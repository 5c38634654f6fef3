/** A live page and Prometheus metrics for a running job, and a binder for Micrometer. */
@NullMarked
package dev.tailrace.monitor;

import org.jspecify.annotations.NullMarked;
