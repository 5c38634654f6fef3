/** Databases as sinks and static tables. */
@NullMarked
package dev.tailrace.jdbc;

import org.jspecify.annotations.NullMarked;
