/** Streaming SQL on the operators of a pipeline. */
@NullMarked
package dev.tailrace.sql;

import org.jspecify.annotations.NullMarked;
