/** Windows, their triggers and their panes. */
@NullMarked
package dev.tailrace.operators.internal.window;

import org.jspecify.annotations.NullMarked;
