package dev.tailrace.core.internal.recovery;

import dev.tailrace.core.internal.control.Scheduler;
import dev.tailrace.core.internal.plan.PlanText;
import dev.tailrace.core.internal.stage.Stage;
import dev.tailrace.core.internal.storage.CheckpointSettings;
import dev.tailrace.core.internal.storage.DamagedLogException;
import dev.tailrace.core.internal.storage.Storage;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** One attempt to start a job that keeps checkpoints: from its restored state, through the replay, to where it can run. */
final class DurableStart {
    final JournalWriter journal;
    final Checkpointer checkpointer;

    private final Startable job;
    private final JobParts parts;
    private final Storage storage;
    private final CheckpointSettings settings;
    private final Restorer restorer;
    private final Report report;
    /** Whether the job differs from what the restored checkpoint and the journal after it would make. */
    private boolean diverged;
    /** Whether its sources will give the same log again, so that the loss of the journal loses nothing. */
    private boolean rereads;

    DurableStart(
            Startable job,
            Storage storage,
            CheckpointSettings settings,
            Restorer restorer,
            JournalWriter journal,
            Scheduler scheduler) {
        this.job = job;
        this.parts = job.parts();
        this.storage = storage;
        this.settings = settings;
        this.restorer = restorer;
        this.report = restorer.report;
        this.journal = journal;
        this.checkpointer = new Checkpointer(parts, settings, storage, journal, scheduler);
    }

    void startAfresh() throws IOException {
        job.openSources();
        job.openStages();
        new OutputNumbers(parts.plan(), parts.control()).beforeReplay(settings.acceptsNewEpoch, report);
        diverged = true;
        goLive(null);
    }

    /** Restores the sinks' place and replays the journal. */
    void recover(Manifest manifest) throws IOException {
        boolean samePlan = manifest.plan().equals(PlanText.meaningOf(parts.plan()));
        boolean clean = restorer.stoppedAt(manifest);
        rereads = samePlan && parts.plan().isRepeatable();
        if (!samePlan && !clean) {
            accept(
                    "The pipeline has changed since a stop that was not clean, so the results after checkpoint %d (entry %d of the input log) cannot be given again as they were."
                            .formatted(manifest.id(), manifest.entry()),
                    "Start the old pipeline and close it first");
        }
        if (restorer.lacksJournal(manifest) && !clean) {
            String missing = "The journal after checkpoint %d is not in %s.".formatted(manifest.id(), storage);
            if (restorer.points.isLocal) {
                accept(missing, "Put it back");
            } else {
                report.warn(missing + " Input goes on from that checkpoint.");
            }
        }
        diverged |= !samePlan || !restorer.points.isLocal || restorer.lacksJournal(manifest);

        job.openStages();
        OutputNumbers numbers = new OutputNumbers(parts.plan(), parts.control());
        if (!samePlan && !clean) {
            numbers.openAllEpochs();
        }
        numbers.beforeReplay(settings.acceptsNewEpoch, report);
        parts.plan().sessions().forEach(output -> output.setRecovering(true));
        replay(manifest);

        if (!rereads) {
            numbers.afterReplay(settings.acceptsNewEpoch, report);
        }
        parts.plan().sessions().forEach(output -> output.setRecovering(false));
        diverged |= numbers.openedEpoch();
    }

    /** Starts the journal and the checkpoints, with the sources at their positions. */
    void goLive(@Nullable Manifest restored) throws IOException {
        if (restored != null) {
            job.openSources();
        }
        for (long id : Logs.UNFINISHED.in(storage)) {
            storage.delete(Logs.UNFINISHED.name(id));
        }
        parts.log().inputs().forEach(input -> input.lanes.forEach(lane -> lane.durableRows.set(lane.rows.own())));
        if (parts.plan().keepsJournal()) {
            journal.start(parts.line().first().position());
            parts.log().recordTo(journal);
            job.spawn(journal);
        }
        diverged |= restored != null && journal.isOn() == (restored.segment() == Manifest.NO_JOURNAL);
        checkpointer.prepare(restored, restorer.points.isLocal, !diverged);
        job.spawn(checkpointer);
        if (diverged) {
            checkpointNow();
        }
    }

    private void replay(Manifest manifest) throws IOException {
        // A process that was killed leaves its journal in memory only, and results and checkpoints are about to rest on it.
        if (manifest.segment() != Manifest.NO_JOURNAL) {
            for (long segment : Logs.JOURNAL.in(storage).tailSet(manifest.segment())) {
                storage.force(Logs.JOURNAL.name(segment));
            }
        }
        Stage first = parts.line().first();
        try (JournalReader entries = restorer.journalAfter(manifest)) {
            JournalPlayer player = new JournalPlayer(entries, parts);
            try {
                while (entries.next()) {
                    player.apply();
                    parts.control().abortIfFailed();
                }
            } catch (DamagedLogException e) {
                accept(
                        "The journal in %s is damaged: %s.".formatted(storage, e.getMessage()),
                        "Restore it from a copy");
            }
            if (entries.isTorn()) {
                report.warn("The journal's tail after entry %d is torn, and is left out.".formatted(first.position()));
            }
            if (player.ignored() > 0) {
                report.warn("%d entries of the journal are for inputs that the job no longer has."
                        .formatted(player.ignored()));
            }
        }
        report.replayedEntries = first.position() - manifest.entry();
        
        first.drain();
        job.await(parts.line()::isDrained);
    }

    /** No result may leave until a restart would come back to this same job. */
    private void checkpointNow() throws IOException {
        long request = checkpointer.request();
        job.await(checkpointer::isDue);
        checkpointer.send(() -> {});
        job.await(() -> checkpointer.hasAnswered(request));
        String failure = checkpointer.failure();
        if (failure != null) {
            throw new IOException(failure);
        }
    }

    private void accept(String problem, String cure) {
        if (!settings.acceptsNewEpoch && !rereads) {
            throw parts.control()
                    .fail("to start. %s %s, or go on with acceptNewEpoch().".formatted(problem, cure), null);
        }
        report.warn(problem);
        diverged = true;
    }
}
