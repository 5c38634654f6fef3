package dev.tailrace.files;

import java.util.List;

/**
 * Where the table lies in a file.
 *
 * @param skippedLines the lines before the first that may hold data
 * @param titleLines how many of those are neither blank nor the header
 */
record Layout(char separator, long skippedLines, int titleLines, Header header, List<Binding> bindings) {}
