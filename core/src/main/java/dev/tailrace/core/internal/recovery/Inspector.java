package dev.tailrace.core.internal.recovery;

import dev.tailrace.core.internal.control.Control;
import dev.tailrace.core.internal.ring.Frames;
import dev.tailrace.core.internal.storage.DamagedLogException;
import dev.tailrace.core.internal.storage.Storage;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import org.jspecify.annotations.Nullable;

/** Lists and verifies what a storage holds. It takes no lock and changes nothing. */
public final class Inspector {
    /**
     * One checkpoint.
     *
     * @param id its id
     * @param summary what it holds, in words
     * @param restorable whether a job could start from it
     * @param damage what is wrong with it; null also for one that only holds pages of later ones
     */
    public record Checkpoint(
            long id,
            String summary,
            boolean restorable,
            @Nullable String damage) {}

    /**
     * The journal.
     *
     * @param summary what it holds, in words
     * @param damage what is wrong with it, or null; a torn tail is no damage
     */
    public record JournalState(String summary, @Nullable String damage) {}

    private Inspector() {}

    /** Oldest first. */
    public static List<Checkpoint> checkpoints(Storage storage) throws IOException {
        NavigableSet<Long> ids = Logs.CHECKPOINT.in(storage);
        Map<Long, String> damaged = new HashMap<>();
        List<Checkpoint> found = new ArrayList<>();
        for (long id : ids) {
            try {
                Manifest manifest = CheckpointReader.manifest(storage, id);
                found.add(judge(manifest, CheckpointReader.verify(storage, Logs.CHECKPOINT, manifest), ids, damaged));
            } catch (IOException e) {
                // A job that is running deletes old checkpoints as we go.
                if (Logs.CHECKPOINT.in(storage).contains(id)) {
                    damaged.put(id, Control.describe(e));
                    found.add(new Checkpoint(id, "unreadable", false, Control.describe(e)));
                }
            }
        }
        return found;
    }

    /** A folder of copies has no journal, so there {@code expected} is false. */
    public static JournalState journal(Storage storage, boolean expected) throws IOException {
        int segments = Logs.JOURNAL.in(storage).size();
        long first = 0;
        long rows = 0;
        String damage = null;
        try (JournalReader journal = new JournalReader(storage, 0, JournalReader.FROM_ITS_START)) {
            try {
                while (journal.next()) {
                    first = first == 0 ? journal.entry() : first;
                    rows += Frames.type(journal.frame()[0]) == Frames.ROW ? 1 : 0;
                }
                DiversionLog.read(storage, 0);
                damage = expected ? missingSegment(storage) : null;
            } catch (IOException e) {
                damage = Control.describe(e);
            }
            String entries = first == 0
                    ? "no entries"
                    : "entries %d to %d, %d of them rows".formatted(first, journal.entry(), rows);
            int diverted = Logs.DIVERSION.in(storage).size();
            return new JournalState(
                    segments == 0
                            ? "none"
                            : "%d segments, %s%s%s"
                                    .formatted(
                                            segments,
                                            entries,
                                            journal.isTorn() ? ", then a torn tail" : "",
                                            diverted == 0 ? "" : ", " + diverted + " diverted"),
                    damage);
        }
    }

    private static @Nullable String missingSegment(Storage storage) throws IOException {
        for (long id : Logs.CHECKPOINT.in(storage).descendingSet()) {
            try {
                long segment = CheckpointReader.manifest(storage, id).segment();
                return segment == Manifest.NO_JOURNAL
                                || Logs.JOURNAL.in(storage).contains(segment)
                        ? null
                        : "%s, which checkpoint %d goes on in, is missing".formatted(Logs.JOURNAL.name(segment), id);
            } catch (DamagedLogException e) {
                // That is reported with the checkpoint, and a start would take the one before.
            }
        }
        return null;
    }

    private static Checkpoint judge(
            Manifest manifest, long bytes, NavigableSet<Long> present, Map<Long, String> damaged) {
        NavigableSet<Long> files = manifest.files();
        String summary = "'%s' at entry %d, %s, %s, %d pages live, %d bytes written%s"
                .formatted(
                        manifest.job(),
                        manifest.entry(),
                        Instant.ofEpochMilli(manifest.epochMillis()),
                        files.size() == 1 ? "full" : "builds on " + files.headSet(manifest.id(), false),
                        manifest.livePages(),
                        bytes,
                        manifest.clean() ? ", clean stop" : "");
        if (files.first() < present.first() && manifest.id() != present.last()) {
            return new Checkpoint(manifest.id(), summary + "; kept only for its pages", false, null);
        }
        for (long file : files) {
            if (!present.contains(file) || damaged.containsKey(file)) {
                return new Checkpoint(
                        manifest.id(), summary, false, "it needs checkpoint " + file + ", which is missing or damaged");
            }
        }
        return new Checkpoint(manifest.id(), summary, true, null);
    }
}
