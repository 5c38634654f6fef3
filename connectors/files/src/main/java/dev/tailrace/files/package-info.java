/** Sources and sinks for files and sockets, and the text formats. Start at {@link dev.tailrace.files.Csv}. */
@NullMarked
package dev.tailrace.files;

import org.jspecify.annotations.NullMarked;
