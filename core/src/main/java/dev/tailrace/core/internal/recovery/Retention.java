package dev.tailrace.core.internal.recovery;

import dev.tailrace.core.internal.storage.Storage;
import java.io.IOException;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/**
 * Decides which checkpoints of one storage may go. It keeps the newest, and the newest before it that shares no file with
 * it, so that no one damaged file can spoil both.  It goes only by the checkpoints that it is told of.
 */
final class Retention {
    /**
     * What must stay for one checkpoint to be restored.
     *
     * @param id the checkpoint
     * @param firstFile the earliest checkpoint that holds a page of it
     * @param segment where its part of the journal starts
     *
     */
    record Needs(long id, long firstFile, long segment) {}

    private final Storage storage;
    private final ArrayDeque<Needs> good = new ArrayDeque<>();

    Retention(Storage storage) {
        this.storage = storage;
    }

    void add(Manifest manifest) {
        good.add(new Needs(manifest.id(), manifest.files().first(), manifest.segment()));
    }

    /** Deletes the checkpoints that are no longer needed. Returns the older of the two that stay, if there are two. */
    @Nullable
    Needs prune() throws IOException {
        long firstShared = good.getLast().firstFile();
        Needs older = null;
        while (good.getFirst().id() < firstShared) {
            older = good.removeFirst();
        }
        if (older != null) {
            good.addFirst(older);
            for (long id : Logs.CHECKPOINT.in(storage).headSet(older.firstFile())) {
                storage.delete(Logs.CHECKPOINT.name(id));
            }
        }
        return older;
    }
}
