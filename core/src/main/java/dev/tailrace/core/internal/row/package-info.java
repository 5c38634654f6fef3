/** What the engine does with rows beyond their public API. Not for users. */
@NullMarked
package dev.tailrace.core.internal.row;

import org.jspecify.annotations.NullMarked;
