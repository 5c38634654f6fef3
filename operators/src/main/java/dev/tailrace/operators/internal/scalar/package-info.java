/** The functions of column expressions: their type rules, and what they compute. Not for users. */
@NullMarked
package dev.tailrace.operators.internal.scalar;

import org.jspecify.annotations.NullMarked;
