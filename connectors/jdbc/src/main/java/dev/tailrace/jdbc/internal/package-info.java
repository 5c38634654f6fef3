/** Offers databases to SQL, through {@link java.util.ServiceLoader}. */
@NullMarked
package dev.tailrace.jdbc.internal;

import org.jspecify.annotations.NullMarked;
