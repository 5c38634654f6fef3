/** Small programs to start from. Each has a test. */
@NullMarked
package dev.tailrace.examples;

import org.jspecify.annotations.NullMarked;
