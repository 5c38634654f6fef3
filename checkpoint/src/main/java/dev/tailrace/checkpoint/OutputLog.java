package dev.tailrace.checkpoint;

import dev.tailrace.core.internal.storage.Records;
import dev.tailrace.core.internal.storage.Storage;
import java.io.IOException;
import java.util.List;
import java.util.Locale;

/**
 * The names and records of an output log: segments numbered from 1 with no gaps, each a log of {@link Records}.
 *
 * <p>Every record's number is a sequence, and its first word is {@code epoch << 8 | flags}.
 */
final class OutputLog {
    static final long MAGIC = Records.magic("TROUTPUT");

    /** Opens a segment, with the last result before it. Its flags are 1 for an updating stream; the schema follows. */
    static final int START = 1;
    /** One result. Its flags are the change kind; the row's words follow. */
    static final int ROW = 2;
    /** Says that the job finished, with its last result. */
    static final int END = 3;

    private static final String PREFIX = "output-";

    private OutputLog() {}

    static String name(long segment) {
        return String.format(Locale.ROOT, "%s%010d", PREFIX, segment);
    }

    /** In rising order. */
    static List<Long> segments(Storage storage) throws IOException {
        return storage.list().stream()
                .filter(name -> name.matches(PREFIX + "[0-9]{10,18}"))
                .map(name -> Long.parseLong(name.substring(PREFIX.length())))
                .sorted()
                .toList();
    }

    static long tag(long epoch, int flags) {
        return epoch << 8 | flags;
    }

    static long epoch(long tag) {
        return tag >>> 8;
    }

    static int flags(long tag) {
        return (int) tag & 0xFF;
    }
}
