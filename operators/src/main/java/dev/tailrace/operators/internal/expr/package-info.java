/** Column expressions, bound to a schema and specialised. Not for users. */
@NullMarked
package dev.tailrace.operators.internal.expr;

import org.jspecify.annotations.NullMarked;
