/** Turns rows that replace one another by key into a changelog. */
@NullMarked
package dev.tailrace.operators.internal.upsert;

import org.jspecify.annotations.NullMarked;
