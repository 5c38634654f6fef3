/** Joins on equal keys, and the keys and result rows that every join shares. */
@NullMarked
package dev.tailrace.operators.internal.join;

import org.jspecify.annotations.NullMarked;
