/** What the public options classes hold, in the form that the engine reads. */
@NullMarked
package dev.tailrace.core.internal.settings;

import org.jspecify.annotations.NullMarked;
