/** A long run of one job on keys that come and go, which fails if anything that the process holds grows. */
@NullMarked
package dev.tailrace.stress.soak;

import org.jspecify.annotations.NullMarked;
