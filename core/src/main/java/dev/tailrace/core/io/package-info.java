/** The contracts of sources and sinks. */
@NullMarked
package dev.tailrace.core.io;

import org.jspecify.annotations.NullMarked;
