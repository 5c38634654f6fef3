/** Schemas, rows and the typed handles that read and write them. */
@NullMarked
package dev.tailrace.core.row;

import org.jspecify.annotations.NullMarked;
