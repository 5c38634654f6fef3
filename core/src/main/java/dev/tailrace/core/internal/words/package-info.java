/** The row layout as 64-bit words, below any notion of a schema. Not for users. */
@NullMarked
package dev.tailrace.core.internal.words;

import org.jspecify.annotations.NullMarked;
