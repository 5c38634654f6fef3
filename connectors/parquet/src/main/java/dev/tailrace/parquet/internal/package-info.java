/** Offers Parquet files to SQL, through {@link java.util.ServiceLoader}. */
@NullMarked
package dev.tailrace.parquet.internal;

import org.jspecify.annotations.NullMarked;
