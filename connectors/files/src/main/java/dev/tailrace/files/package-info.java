/** Sources and sinks for files. Start at {@link dev.tailrace.files.Csv}. */
@NullMarked
package dev.tailrace.files;

import org.jspecify.annotations.NullMarked;
