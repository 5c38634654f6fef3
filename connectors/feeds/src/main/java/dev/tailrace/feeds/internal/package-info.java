/** Offers feeds to SQL, through {@link java.util.ServiceLoader}. */
@NullMarked
package dev.tailrace.feeds.internal;

import org.jspecify.annotations.NullMarked;
