package dev.tailrace.checkpoint;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.internal.settings.Holders;
import dev.tailrace.core.internal.storage.CheckpointSettings;
import dev.tailrace.core.job.CheckpointOptions;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Where and how a job keeps checkpoints and its journal. A job that is given these restores itself at its start.
 *
 * <p>Immutable: each method returns a changed copy. Warnings go to the SLF4J logger of this class.
 */
public final class Checkpoints extends CheckpointOptions {
    private static final Logger LOG = LoggerFactory.getLogger(Checkpoints.class);
    private static final long LEAST_SEGMENT_BYTES = 4 << 10;
    /** Far too few bytes for the 2^32 entries at which a queue's file is full. */
    private static final long MOST_SEGMENT_BYTES = 16L << 30;
    /** The engine counts time in a {@code long} of nanoseconds. */
    private static final Duration LONGEST = Duration.ofDays(36_500);

    private Checkpoints(CheckpointSettings settings) {
        super(settings);
    }

    /**
     * A checkpoint every 10 seconds, and a journal, in a directory on a local disk. The job makes the directory if it is
     * missing, and keeps every other job out of it.
     */
    public static Checkpoints in(Path directory) {
        return new Checkpoints(new CheckpointSettings(ChronicleStorage.in(directory), LOG::warn));
    }

    /** The time between checkpoints. It bounds the work of a restart; no result waits for it. */
    public Checkpoints every(Duration interval) {
        checkPositive("every", interval);
        return with(settings -> settings.interval = interval);
    }

    /** Takes checkpoints only for {@code Job.checkpoint()}, and where the job's start or end needs one. */
    public Checkpoints onDemandOnly() {
        return with(settings -> settings.interval = null);
    }

    /** One in this many checkpoints, 10 by default, holds all the state. The others hold the pages that changed. */
    public Checkpoints fullEvery(int checkpoints) {
        if (checkpoints < 1) {
            throw new IllegalArgumentException("fullEvery needs 1 or more, not %d.".formatted(checkpoints));
        }
        return with(settings -> settings.fullEvery = checkpoints);
    }

    /** How long a checkpoint may take before it counts as failed; a minute by default. The job goes on. */
    public Checkpoints timeout(Duration timeout) {
        checkPositive("timeout", timeout);
        return with(settings -> settings.timeout = timeout);
    }

    /**
     * Keeps no journal. A restart goes back to the last checkpoint, so publishers must send the rows since then again, and
     * the results may differ from those already given.
     */
    public Checkpoints withoutJournal() {
        return with(settings -> settings.journal = false);
    }

    /** Keeps the journal for at least this long, for {@link Journal replay}, even if recovery needs none of it. */
    public Checkpoints keepJournal(Duration age) {
        checkPositive("keepJournal", age);
        return with(settings -> settings.keepJournal = age);
    }

    /**
     * Lets no result leave until its cause is on disk, so that a loss of power loses no input that has had an effect.
     * Surviving the death of the process does not need this.
     */
    public Checkpoints fsync() {
        return with(settings -> settings.fsync = true);
    }

    /** The size at which the journal starts a new segment, from 4 KiB to 16 GiB; 64 MiB by default. Segments go whole. */
    public Checkpoints segmentBytes(long bytes) {
        if (bytes < LEAST_SEGMENT_BYTES || bytes > MOST_SEGMENT_BYTES) {
            throw new IllegalArgumentException("segmentBytes needs from 4 KiB to 16 GiB, not %d.".formatted(bytes));
        }
        return with(settings -> settings.segmentBytes = bytes);
    }

    /**
     * Copies each completed checkpoint, but not the journal, to a folder on any file system. A job with no checkpoint of
     * its own restores from there. A copy that fails is a warning.
     */
    public Checkpoints copyTo(Path folder) {
        requireNonNull(folder, "folder");
        return with(settings -> settings.copyTo = folder);
    }

    /**
     * Restores from a folder that {@link #copyTo} filled, unless the job has a checkpoint of its own. If neither has one,
     * the job refuses to start.
     */
    public Checkpoints restoreFrom(Path folder) {
        requireNonNull(folder, "folder");
        return with(settings -> settings.restoreFrom = folder);
    }

    /** Text that stands for the job's input and options. The job refuses a checkpoint that was taken with other text. */
    public Checkpoints identity(String identity) {
        requireNonNull(identity, "identity");
        return with(settings -> settings.identity = identity);
    }

    /** Lets a restore drop the state of these names, and of any given before. No state is ever dropped without this. */
    public Checkpoints discardState(String... names) {
        Set<String> all = new HashSet<>(List.of(names));
        if (all.isEmpty() || all.contains("")) {
            throw new IllegalArgumentException("discardState needs the names of state, as a refused start lists them.");
        }
        all.addAll(Holders.settings(this).discard);
        return with(settings -> settings.discard = Set.copyOf(all));
    }

    /**
     * Starts even if earlier results cannot be given again as they were, and numbers the results in a new epoch. Around
     * that point, results may be missing or repeated.
     */
    public Checkpoints acceptNewEpoch() {
        return with(settings -> settings.acceptsNewEpoch = true);
    }

    /** At a restart, leaves out a journalled row that fails an operator, and records that so that replays do the same. */
    public Checkpoints divertFailingRows() {
        return with(settings -> settings.divertsFailingRows = true);
    }

    private Checkpoints with(Consumer<CheckpointSettings> change) {
        CheckpointSettings changed = Holders.settings(this).with(change);
        if (!changed.journal) {
            refuseIf(changed.fsync, "fsync()");
            refuseIf(changed.keepJournal != null, "keepJournal(...)");
            refuseIf(changed.divertsFailingRows, "divertFailingRows()");
        }
        return new Checkpoints(changed);
    }

    private static void refuseIf(boolean chosen, String option) {
        if (chosen) {
            throw new IllegalArgumentException(
                    option + " needs the journal, which withoutJournal() turns off. Leave one of them out.");
        }
    }

    private static void checkPositive(String option, Duration duration) {
        if (duration.isNegative() || duration.isZero() || duration.compareTo(LONGEST) > 0) {
            throw new IllegalArgumentException(
                    "%s needs a duration above zero and up to 100 years, not %s.".formatted(option, duration));
        }
    }
}
