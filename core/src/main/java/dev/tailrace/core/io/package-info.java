/**
 * The contracts of sources, sinks, message formats and SQL connectors.
 *
 * <p>An interface gains only default methods, unless it says that only Tailrace implements it.
 */
@NullMarked
package dev.tailrace.core.io;

import org.jspecify.annotations.NullMarked;
