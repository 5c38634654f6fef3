package dev.tailrace.core.internal.recovery;

import dev.tailrace.core.internal.control.Scheduler;
import dev.tailrace.core.internal.input.Lane;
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
    /** Whether the last run may have had entries that the replay does not give. */
    private boolean lostEntries;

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
        String planChange = restorer.planChange(manifest, parts.plan());
        rereads = samePlan && planChange == null && parts.plan().isRepeatable();
        if (planChange != null) {
            accept(planChange);
        }
        if (!restorer.points.isLocal) {
            report.warn("Checkpoint %d is a copy. Input that is not in the journal here goes on from it."
                    .formatted(manifest.id()));
            lostEntries = true;
        } else if (restorer.lacksJournal(manifest)) {
            accept("The journal after checkpoint %d is not in %s. Put it back".formatted(manifest.id(), storage));
        }
        lostEntries |= manifest.segment() == Manifest.NO_JOURNAL && !manifest.clean();
        diverged |= !samePlan || !restorer.points.isLocal;

        job.openStages();
        OutputNumbers numbers = new OutputNumbers(parts.plan(), parts.control());
        if (planChange != null) {
            numbers.openAllEpochs();
        }
        numbers.beforeReplay(settings.acceptsNewEpoch, report);
        parts.plan().sessions().forEach(output -> output.setRecovering(true));
        replay(manifest);

        if (!rereads) {
            numbers.afterReplay(settings.acceptsNewEpoch, report);
            if (lostEntries && planChange == null) {
                numbers.openEpochsOfPlainSinks();
            }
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
        boolean finished = restored != null && restored.clean() && !diverged && hasFinished();
        if (parts.plan().keepsJournal() && !finished) {
            journal.start(parts.line().first().position(), PlanText.meaningOf(parts.plan()));
            parts.log().recordTo(journal);
            job.spawn(journal);
        }
        checkpointer.prepare(restored, restorer.points.isLocal, finished);
        job.spawn(checkpointer);
        if (!finished) {
            // With no journal on either side, only a new checkpoint can say that the job has run since a clean stop.
            boolean journalGoesOn = restored != null && restored.segment() != Manifest.NO_JOURNAL && journal.isOn();
            checkpoint(diverged || !(journalGoesOn || rereads));
        }
    }

    private boolean hasFinished() {
        return parts.log().inputs().stream()
                .allMatch(
                        input -> !input.lanes.isEmpty() && input.lanes.stream().allMatch(Lane::hasEnded));
    }

    private void replay(Manifest manifest) throws IOException {
        // A process that was killed leaves its journal in memory only, and results and checkpoints are about to rest on
        // it.
        for (long segment : restorer.segmentsAfter(manifest)) {
            storage.force(Logs.JOURNAL.name(segment));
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
                accept("The journal in %s is damaged: %s. Restore it from a copy".formatted(storage, e.getMessage()));
            }
            if (entries.isTorn()) {
                lostEntries = true;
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

    /** Every run starts with a checkpoint. It waits for that if a restart would not otherwise come back to this same job. */
    private void checkpoint(boolean waits) throws IOException {
        long request = checkpointer.request();
        job.await(checkpointer::isDue);
        checkpointer.send(() -> {});
        if (waits) {
            job.await(() -> checkpointer.hasAnswered(request));
            String failure = checkpointer.failure();
            if (failure != null) {
                throw new IOException(failure);
            }
        }
    }

    /** Refuses to start, unless the user has accepted the loss or there is none. The problem ends with its cure. */
    private void accept(String problem) {
        if (!settings.acceptsNewEpoch && !rereads) {
            throw parts.control().fail("to start. " + problem + ", or go on with acceptNewEpoch().", null);
        }
        report.warn(problem.substring(0, problem.lastIndexOf(". ") + 1));
        lostEntries = true;
        diverged = true;
    }
}
