/** From relational algebra to the steps of a pipeline. */
@NullMarked
package dev.tailrace.sql.internal.translate;

import org.jspecify.annotations.NullMarked;
