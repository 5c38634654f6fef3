package dev.tailrace.checkpoint;

import dev.tailrace.core.internal.settings.Holders;
import dev.tailrace.core.internal.storage.ReplaySettings;
import dev.tailrace.core.internal.storage.Storage;
import dev.tailrace.core.job.ReplayOptions;
import java.nio.file.Path;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A job's recorded input, to run through the same or a changed pipeline. A replay takes no lock and changes nothing, so
 * the job that writes the journal may still be running.
 *
 * <p>Immutable: each method returns a changed copy. Warnings go to the SLF4J logger of this class.
 */
public final class Journal extends ReplayOptions {
    private static final Logger LOG = LoggerFactory.getLogger(Journal.class);

    private Journal(Storage.Opener storage, long checkpoint, double speed, boolean finishes) {
        super(new ReplaySettings(storage, LOG::warn, checkpoint, speed, finishes));
    }

    /** The journal in a directory that was given to {@link Checkpoints#in}, from its start and at full speed. */
    public static Journal in(Path directory) {
        return new Journal(ChronicleStorage.in(directory), 0, 0, false);
    }

    /** Starts with the state of this checkpoint, and the entries after it. {@link Inspection} lists the ids. */
    public Journal fromCheckpoint(long id) {
        if (id < 1) {
            throw new IllegalArgumentException("A checkpoint's id is 1 or more, not %d.".formatted(id));
        }
        ReplaySettings old = Holders.settings(this);
        return new Journal(old.storage(), id, old.speed(), old.finishes());
    }

    /** Spaces the rows by their event time: 1 is as it happened, and 10 is ten times as fast. */
    public Journal paced(double speed) {
        if (!Double.isFinite(speed) || speed <= 0) {
            throw new IllegalArgumentException(
                    "paced needs a finite speed above zero, not %s. Leave it out for full speed.".formatted(speed));
        }
        ReplaySettings old = Holders.settings(this);
        return new Journal(old.storage(), old.checkpoint(), speed, old.finishes());
    }

    /** Ends the input where the journal ends, which fires all that is open. Otherwise the replay stops as the job did. */
    public Journal finishingAtEnd() {
        ReplaySettings old = Holders.settings(this);
        return new Journal(old.storage(), old.checkpoint(), old.speed(), true);
    }
}
