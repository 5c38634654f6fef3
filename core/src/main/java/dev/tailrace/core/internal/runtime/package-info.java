/** Running jobs and their publishers. Not for users. */
@NullMarked
package dev.tailrace.core.internal.runtime;

import org.jspecify.annotations.NullMarked;
