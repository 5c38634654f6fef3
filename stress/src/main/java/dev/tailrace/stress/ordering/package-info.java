/** jcstress tests of the real classes that two threads share. Each has two actors, so two cores can run it. */
@NullMarked
package dev.tailrace.stress.ordering;

import org.jspecify.annotations.NullMarked;
