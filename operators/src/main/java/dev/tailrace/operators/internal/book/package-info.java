/** Order books, built from order-by-order events. */
@NullMarked
package dev.tailrace.operators.internal.book;

import org.jspecify.annotations.NullMarked;
