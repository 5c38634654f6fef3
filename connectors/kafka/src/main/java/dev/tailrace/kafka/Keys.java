package dev.tailrace.kafka;

import dev.tailrace.core.io.Format;
import java.util.List;

/** Which columns the keys of records hold, and in what format. */
record Keys(Format format, List<String> columns) {}
