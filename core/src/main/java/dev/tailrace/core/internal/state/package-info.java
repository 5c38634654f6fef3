/** Keyed state and timers, as entries in pages. Not for users. */
@NullMarked
package dev.tailrace.core.internal.state;

import org.jspecify.annotations.NullMarked;
