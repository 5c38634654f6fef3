/** The operators that pipelines are made of. Not for users. */
@NullMarked
package dev.tailrace.operators.internal.steps;

import org.jspecify.annotations.NullMarked;
