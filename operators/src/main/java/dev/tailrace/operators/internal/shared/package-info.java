/** A table that one thread writes and any others read, with no lock between them. */
@NullMarked
package dev.tailrace.operators.internal.shared;

import org.jspecify.annotations.NullMarked;
