/** Runs statements against one pipeline. */
@NullMarked
package dev.tailrace.sql.internal.session;

import org.jspecify.annotations.NullMarked;
