/** How a job's threads start, wait, fail and count. Not for users. */
@NullMarked
package dev.tailrace.core.internal.control;

import org.jspecify.annotations.NullMarked;
