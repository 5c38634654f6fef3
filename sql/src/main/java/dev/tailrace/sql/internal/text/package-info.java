/** Scripts as tokens, and errors that point into them. */
@NullMarked
package dev.tailrace.sql.internal.text;

import org.jspecify.annotations.NullMarked;
