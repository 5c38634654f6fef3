/** Offers files and sockets to SQL, through {@link java.util.ServiceLoader}. */
@NullMarked
package dev.tailrace.files.internal;

import org.jspecify.annotations.NullMarked;
