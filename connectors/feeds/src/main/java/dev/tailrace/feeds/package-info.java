/** Market data feeds. */
@NullMarked
package dev.tailrace.feeds;

import org.jspecify.annotations.NullMarked;
