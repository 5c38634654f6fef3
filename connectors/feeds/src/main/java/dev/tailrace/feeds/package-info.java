/** Market data feeds: ITCH, FIX and simulated ones. */
@NullMarked
package dev.tailrace.feeds;

import org.jspecify.annotations.NullMarked;
