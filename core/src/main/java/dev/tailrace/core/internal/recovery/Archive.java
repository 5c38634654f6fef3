package dev.tailrace.core.internal.recovery;

import dev.tailrace.core.internal.storage.CheckpointSettings;
import dev.tailrace.core.internal.storage.LogReader;
import dev.tailrace.core.internal.storage.LogWriter;
import dev.tailrace.core.internal.storage.PlainStorage;
import dev.tailrace.core.internal.storage.RecordReader;
import dev.tailrace.core.internal.storage.Storage;
import java.io.IOException;
import java.time.Duration;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** What becomes of completed checkpoints: copying them off the host, and deleting what is old. */
final class Archive {
    private final Storage storage;
    private final CheckpointSettings settings;
    private final Retention retention;
    private final @Nullable Storage copies;
    private final @Nullable Retention retentionOfCopies;
    private final TreeSet<Long> copied = new TreeSet<>();
    /** No segment is old enough to go before this, which spares opening one to see. */
    private long nextExpiryMillis;

    Archive(Storage storage, CheckpointSettings settings) {
        this.storage = storage;
        this.settings = settings;
        retention = new Retention(storage);
        copies = settings.copyTo == null ? null : new PlainStorage(settings.copyTo);
        retentionOfCopies = copies == null ? null : new Retention(copies);
    }

    /** An id that no checkpoint has had, here or among the copies. */
    long firstFreeId(long restored) throws IOException {
        long id = Math.max(restored + 1, Logs.CHECKPOINT.nextId(storage));
        if (copies == null || retentionOfCopies == null) {
            return id;
        }
        try {
            long afterCopies = Logs.CHECKPOINT.nextId(copies);
            id = Math.max(id, afterCopies);
            if (afterCopies > 1) {
                retentionOfCopies.add(CheckpointReader.manifest(copies, afterCopies - 1));
            }
        } catch (IOException | RuntimeException e) {
            settings.warnings.accept("The copies in %s cannot be read: %s".formatted(copies, e));
        }
        return id;
    }

    void restored(Manifest manifest) {
        retention.add(manifest);
    }

    /** Trouble here loses nothing, and the next checkpoint tries again, so it is only a warning. */
    void completed(Manifest manifest) {
        try {
            copy(manifest);
        } catch (IOException | RuntimeException e) {
            settings.warnings.accept("Checkpoint %d was not copied to %s: %s".formatted(manifest.id(), copies, e));
        }
        retention.add(manifest);
        try {
            Retention.Needs older = retention.prune();
            if (older != null) {
                pruneJournal(
                        older.segment() == Manifest.NO_JOURNAL && manifest.segment() == Manifest.NO_JOURNAL
                                ? Long.MAX_VALUE
                                : older.segment());
            }
        } catch (IOException | RuntimeException e) {
            settings.warnings.accept("Old files in %s were not deleted: %s".formatted(storage, e));
        }
    }

    private void copy(Manifest manifest) throws IOException {
        if (copies == null || retentionOfCopies == null) {
            return;
        }
        copied.headSet(manifest.files().first()).clear();
        byte[] excerpt = new byte[LogWriter.MAX_BYTES];
        for (long id : manifest.files()) {
            if (!copied.contains(id)) {
                String name = Logs.CHECKPOINT.name(id);
                try (LogReader from = storage.open(name);
                        LogWriter to = copies.create(name)) {
                    for (int length; (length = from.read(excerpt)) >= 0; ) {
                        to.append(excerpt, length);
                    }
                    to.force();
                }
                copied.add(id);
            }
        }
        retentionOfCopies.add(manifest);
        retentionOfCopies.prune();
    }

    private void pruneJournal(long firstNeeded) throws IOException {
        NavigableSet<Long> segments = Logs.JOURNAL.in(storage);
        for (long segment : segments.headSet(firstNeeded)) {
            if (settings.keepJournal != null && !hasExpired(segments.tailSet(segment, false), settings.keepJournal)) {
                return;
            }
            storage.delete(Logs.JOURNAL.name(segment));
        }
    }

    /** A segment is as old as the start of the next one that has entries. */
    private boolean hasExpired(Set<Long> laterSegments, Duration keep) throws IOException {
        if (System.currentTimeMillis() < nextExpiryMillis) {
            return false;
        }
        for (long later : laterSegments) {
            try (RecordReader in = Logs.JOURNAL.read(storage, later)) {
                if (in.next() && in.type() == Logs.START) {
                    nextExpiryMillis = in.get() + keep.toMillis();
                    return System.currentTimeMillis() >= nextExpiryMillis;
                }
            }
        }
        return false;
    }
}
