/** Events for the JDK Flight Recorder. */
@NullMarked
package dev.tailrace.core.internal.flight;

import org.jspecify.annotations.NullMarked;
