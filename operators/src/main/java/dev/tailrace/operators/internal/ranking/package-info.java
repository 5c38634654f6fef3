/** The best rows of each key, continuously or for each window. */
@NullMarked
package dev.tailrace.operators.internal.ranking;

import org.jspecify.annotations.NullMarked;
