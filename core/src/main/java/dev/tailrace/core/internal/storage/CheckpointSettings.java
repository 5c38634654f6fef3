package dev.tailrace.core.internal.storage;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What the user chose about checkpoints and the journal. Never changed once it is in a job's options: copy it first. */
public final class CheckpointSettings implements Cloneable {
    public final Storage.Opener storage;
    public final Consumer<String> warnings;

    /** Null for checkpoints only on demand and at the end. */
    public @Nullable Duration interval = Duration.ofSeconds(10);

    public int fullEvery = 10;
    public Duration timeout = Duration.ofMinutes(1);
    public boolean journal = true;
    /** How long segments outlive the checkpoints that need them. If set, there is a journal even where none is needed. */
    public @Nullable Duration keepJournal;

    public boolean fsync;
    public long segmentBytes = 64 << 20;
    public @Nullable Path copyTo;
    public @Nullable Path restoreFrom;
    public String identity = "";
    public Set<String> discard = Set.of();
    public boolean acceptsNewEpoch;
    public boolean divertsFailingRows;

    public CheckpointSettings(Storage.Opener storage, Consumer<String> warnings) {
        this.storage = storage;
        this.warnings = warnings;
    }

    public CheckpointSettings with(Consumer<CheckpointSettings> change) {
        try {
            CheckpointSettings copy = (CheckpointSettings) clone();
            change.accept(copy);
            return copy;
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }
}
