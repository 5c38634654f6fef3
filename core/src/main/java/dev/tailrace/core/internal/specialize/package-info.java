/** Gives each part of a plan its own compiled code. Not for users. */
@NullMarked
package dev.tailrace.core.internal.specialize;

import org.jspecify.annotations.NullMarked;
