package dev.tailrace.core.internal.recovery;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.internal.storage.CheckpointSettings;
import dev.tailrace.core.internal.storage.DamagedLogException;
import dev.tailrace.core.internal.storage.PlainStorage;
import dev.tailrace.core.internal.storage.Storage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import org.jspecify.annotations.Nullable;

/** The checkpoints that a job could start from, newest first: its own, or if it has none, copies from elsewhere. */
final class RestorePoints {
    final Storage storage;
    final boolean isLocal;

    private final Report report;
    private final NavigableSet<Long> left;
    private final List<String> damage = new ArrayList<>();

    RestorePoints(Storage local, CheckpointSettings settings, Report report) throws IOException {
        Path elsewhere = settings.restoreFrom != null ? settings.restoreFrom : settings.copyTo;
        this.report = report;
        isLocal = elsewhere == null || !Logs.CHECKPOINT.in(local).isEmpty();
        storage = isLocal ? local : new PlainStorage(requireNonNull(elsewhere));
        left = Logs.CHECKPOINT.in(storage);
        if (left.isEmpty() && settings.restoreFrom != null) {
            throw new IOException(
                    "there is no checkpoint in %s. Check the path given to restoreFrom".formatted(storage));
        }
        if (left.isEmpty() && hasEntries(local)) {
            throw new IOException(
                    "%s has a journal but no checkpoint. Put the checkpoints back, or empty it to start afresh"
                            .formatted(local));
        }
    }

    /** The newest that is not known to be damaged, or null if there never was one. */
    @Nullable
    Manifest newest() throws IOException {
        while (!left.isEmpty()) {
            try {
                return CheckpointReader.manifest(storage, left.last());
            } catch (DamagedLogException e) {
                rejectNewest(e);
            }
        }
        if (damage.isEmpty()) {
            return null;
        }
        throw new IOException("no checkpoint in %s is whole (%s). Restore it from a copy, or empty it to start afresh"
                .formatted(storage, String.join("; ", damage)));
    }

    void rejectNewest(DamagedLogException why) {
        long id = requireNonNull(left.pollLast());
        damage.add(id + ": " + why.getMessage());
        report.warn("Checkpoint %d in %s is damaged, and is passed over: %s.".formatted(id, storage, why.getMessage()));
    }

    private static boolean hasEntries(Storage storage) throws IOException {
        try (JournalReader journal = new JournalReader(storage, 0, JournalReader.FROM_ITS_START)) {
            return journal.next();
        }
    }
}
