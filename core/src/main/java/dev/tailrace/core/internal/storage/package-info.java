/** Append-only logs, our framing on top of them, and the settings that say where they are. Not for users. */
@NullMarked
package dev.tailrace.core.internal.storage;

import org.jspecify.annotations.NullMarked;
