/** An ordered collection of rows, built from the entries of a table. */
@NullMarked
package dev.tailrace.operators.internal.bag;

import org.jspecify.annotations.NullMarked;
