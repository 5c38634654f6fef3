/** From the tokens of a query to Calcite's relational algebra. */
@NullMarked
package dev.tailrace.sql.internal.calcite;

import org.jspecify.annotations.NullMarked;
