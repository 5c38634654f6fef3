/** As-of and temporal joins: each left row takes the version of its key that held at its time. */
@NullMarked
package dev.tailrace.operators.internal.asof;

import org.jspecify.annotations.NullMarked;
