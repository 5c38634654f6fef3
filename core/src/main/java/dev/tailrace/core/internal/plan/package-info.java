/** The graph of a pipeline, the contract of its operators, and the plan of a job. Not for users. */
@NullMarked
package dev.tailrace.core.internal.plan;

import org.jspecify.annotations.NullMarked;
