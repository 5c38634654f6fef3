package dev.tailrace.core.internal.recovery;

import dev.tailrace.core.internal.storage.RecordReader;
import dev.tailrace.core.internal.storage.Records;
import dev.tailrace.core.internal.storage.Storage;
import java.io.IOException;
import java.util.Locale;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** The names and kinds of the logs in a job's storage, and the types of their records. */
enum Logs {
    CHECKPOINT("checkpoint-", "TRCHECKP"),
    /** A checkpoint that is still being written. It gets its real name once it is on disk and has been read back. */
    UNFINISHED("unfinished-", "TRCHECKP"),
    JOURNAL("journal-", "TRJOURNL"),
    DIVERSION("diversion-", "TRDIVERT");

    // In a checkpoint.
    static final int MANIFEST = 1;
    static final int PAGE = 2;
    static final int END = 3;
    // In a segment of the journal.
    static final int START = 4;
    static final int INPUT = 5;
    static final int LANE = 6;
    static final int ENTRY = 7;
    // In a diversion.
    static final int DECISION = 8;

    final long magic;
    private final String prefix;

    Logs(String prefix, String magic) {
        this.prefix = prefix;
        this.magic = Records.magic(magic);
    }

    String name(long id) {
        return String.format(Locale.ROOT, "%s%010d", prefix, id);
    }

    /** The ids of the logs of this kind. */
    NavigableSet<Long> in(Storage storage) throws IOException {
        return storage.list().stream()
                .filter(name -> name.matches(prefix + "[0-9]{10,18}"))
                .map(name -> Long.parseLong(name.substring(prefix.length())))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    /** One more than the highest id in use. */
    long nextId(Storage storage) throws IOException {
        NavigableSet<Long> ids = in(storage);
        return ids.isEmpty() ? 1 : ids.last() + 1;
    }

    RecordReader read(Storage storage, long id) throws IOException {
        return new RecordReader(storage.open(name(id)), name(id), magic);
    }
}
