/** The {@code tailrace} command. Its options are its interface: no class here is public. */
@NullMarked
package dev.tailrace.cli;

import org.jspecify.annotations.NullMarked;
