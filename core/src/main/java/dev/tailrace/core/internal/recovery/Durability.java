package dev.tailrace.core.internal.recovery;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.internal.control.Control;
import dev.tailrace.core.internal.control.Scheduler;
import dev.tailrace.core.internal.flight.Flight;
import dev.tailrace.core.internal.flight.RestoreEvent;
import dev.tailrace.core.internal.plan.Plan;
import dev.tailrace.core.internal.settings.JobSettings;
import dev.tailrace.core.internal.stage.Diversions;
import dev.tailrace.core.internal.stage.Guards;
import dev.tailrace.core.internal.storage.CheckpointSettings;
import dev.tailrace.core.internal.storage.Storage;
import dev.tailrace.core.io.BadRecord;
import dev.tailrace.core.job.JobFailedException;
import dev.tailrace.core.job.Recovery;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The storage, journal and checkpoints of one running job. */
public final class Durability {

    private final String name;
    private final CheckpointSettings settings;
    private final Storage storage;
    private final Scheduler scheduler;
    private final Restorer restorer;
    private final BiConsumer<Diversions.Place, BadRecord> onDiverted;
    private @Nullable DurableStart started;

    private Durability(String name, JobSettings options, Storage storage, Scheduler scheduler) throws IOException {
        this.name = name;
        this.settings = options.checkpoints().orElseThrow();
        this.storage = storage;
        this.scheduler = scheduler;
        this.restorer = new Restorer(storage, settings);
        // A start replays once more for each row that it diverts.
        Set<Diversions.Place> reported = ConcurrentHashMap.newKeySet();
        this.onDiverted = (place, diverted) -> {
            if (reported.add(place)) {
                settings.warnings.accept("Left out the row of " + diverted);
                options.badRecordHandler().ifPresent(handler -> handler.accept(diverted));
            }
        };
    }

    /** Takes the lock on the job's storage. */
    public static Durability open(String job, JobSettings options, Scheduler scheduler) {
        Storage storage = null;
        try {
            storage = options.checkpoints().orElseThrow().storage.open(true);
            return new Durability(job, options, storage, scheduler);
        } catch (Throwable e) {
            throw refusal(job, e, storage);
        }
    }

    /** Says what a start would find. It takes no lock and changes nothing. */
    public static Recovery dryRun(Plan plan) {
        CheckpointSettings settings = plan.options()
                .checkpoints()
                .orElseThrow(
                        () -> new IllegalArgumentException("A dry run looks at checkpoints. Give the options some."));
        try (Storage storage = settings.storage.open(false)) {
            return new Restorer(storage, settings).dryRun(plan);
        } catch (IOException e) {
            throw refusal(plan.name(), e, null);
        }
    }

    /** Returns a job that has recovered and has only its sequencer left to start. If it throws, the storage is closed. */
    public Startable start(Startable.Builder builder) {
        RestoreEvent event = Flight.mayBeRecording() ? new RestoreEvent() : null;
        if (event != null) {
            event.begin();
        }
        try {
            Startable job;
            do {
                job = attempt(builder);
            } while (job == null);
            if (event != null && restorer.report.checkpoint != 0) {
                event.job = name;
                event.checkpoint = restorer.report.checkpoint;
                event.replayedEntries = restorer.report.replayedEntries;
                event.commit();
            }
            return job;
        } catch (Throwable e) {
            throw refusal(name, e, storage);
        }
    }

    public Recovery report() {
        return restorer.report;
    }

    public Checkpointer checkpointer() {
        return requireNonNull(started).checkpointer;
    }

    /** Whether a row is safe as soon as it is sequenced. */
    public boolean journalsAtOnce() {
        return requireNonNull(started).journal.isOn() && !settings.fsync;
    }

    /** Lets go of the storage, once every thread of the job has stopped. */
    public void close() throws IOException {
        try (storage) {
            requireNonNull(started).journal.close();
        }
    }

    /** Returns null if it has learnt something that a new attempt needs. */
    private @Nullable Startable attempt(Startable.Builder builder) throws IOException {
        Manifest manifest = restorer.points.newest();
        Control control = new Control(name);
        JournalWriter journal = new JournalWriter(storage, settings, control, scheduler);
        Diversions diversions = diversionsAfter(manifest);
        Startable job = builder.build(control, new Guards(settings.fsync ? journal::awaitDurable : null, diversions));
        try {
            DurableStart start = new DurableStart(job, storage, settings, restorer, journal, scheduler);
            if (manifest == null) {
                start.startAfresh();
            } else if (restorer.load(manifest, job.parts())) {
                start.recover(manifest);
                if (diversions != null) {
                    diversions.stopProposing();
                }
                start.goLive(manifest);
            } else {
                job.abandon();
                return null;
            }
            started = start;
            return job;
        } catch (Throwable e) {
            control.fail("to start", e);
            job.abandon();
            journal.close();
        }
        Diversions.Decision proposal = diversions == null ? null : diversions.proposal();
        if (proposal != null) {
            DiversionLog.add(storage, proposal);
            return null;
        }
        JobFailedException failure = control.failure();
        throw job.parts().line().failedOnRow()
                ? new JobFailedException(
                        failure.getMessage()
                                + " The row is in the journal. Mend the step, or leave the row out with divertFailingRows().",
                        failure.getCause())
                : failure;
    }

    private @Nullable Diversions diversionsAfter(@Nullable Manifest manifest) throws IOException {
        if (manifest == null) {
            return null;
        }
        List<Diversions.Decision> decisions = DiversionLog.read(storage, manifest.entry());
        return decisions.isEmpty() && !settings.divertsFailingRows
                ? null
                : new Diversions(decisions, settings.divertsFailingRows, onDiverted);
    }

    static RuntimeException refusal(String job, Throwable cause, @Nullable Closeable open) {
        RuntimeException refusal = cause instanceof JobFailedException failure
                ? failure
                : new JobFailedException("Job '%s' failed to start: %s".formatted(job, Control.describe(cause)), cause);
        try (open) {
            return refusal;
        } catch (IOException e) {
            refusal.addSuppressed(e);
            return refusal;
        }
    }
}
