/** The test kit: runs a pipeline step by step, with no threads, files or sleeps. */
@NullMarked
package dev.tailrace.operators.test;

import org.jspecify.annotations.NullMarked;
