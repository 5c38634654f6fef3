/** Aggregate functions over words of keyed state. Not for users. */
@NullMarked
package dev.tailrace.operators.internal.aggregate;

import org.jspecify.annotations.NullMarked;
