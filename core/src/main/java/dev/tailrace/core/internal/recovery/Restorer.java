package dev.tailrace.core.internal.recovery;

import dev.tailrace.core.internal.plan.Plan;
import dev.tailrace.core.internal.storage.CheckpointSettings;
import dev.tailrace.core.internal.storage.DamagedLogException;
import dev.tailrace.core.internal.storage.Storage;
import dev.tailrace.core.job.Recovery;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;

/** Finds the state that a job starts with, and refuses a start that would lose any. It writes nothing. */
final class Restorer {
    final Report report;
    final RestorePoints points;

    private final Storage storage;
    private final CheckpointSettings settings;

    Restorer(Storage storage, CheckpointSettings settings) throws IOException {
        this.storage = storage;
        this.settings = settings;
        this.report = new Report(settings.warnings);
        this.points = new RestorePoints(storage, settings, report);
    }

    Recovery dryRun(Plan plan) throws IOException {
        for (Manifest manifest; (manifest = points.newest()) != null; ) {
            try {
                CheckpointReader.readPages(points.storage, manifest, (table, page) -> {});
            } catch (DamagedLogException e) {
                points.rejectNewest(e);
                continue;
            }
            report.compare(manifest, plan);
            try (JournalReader journal = journalAfter(manifest)) {
                while (journal.next()) {
                    report.replayedEntries++;
                }
            }
            break;
        }
        return report;
    }

    /** Returns false if the checkpoint turned out to be damaged, and then the job must be thrown away. */
    boolean load(Manifest manifest, JobParts job) throws IOException {
        report.compare(manifest, job.plan());
        checkIdentity(manifest, job.plan());
        checkNothingIsLost();
        try {
            new StateLoader(job, manifest, report.kept).load(points.storage);
        } catch (DamagedLogException e) {
            points.rejectNewest(e);
            return false;
        }
        report.added.forEach(
                name -> report.warn("'%s' is not in checkpoint %d, and starts empty.".formatted(name, manifest.id())));
        lostState().forEach(name -> report.warn("The state of '%s' is discarded.".formatted(name)));
        return true;
    }

    /** Whether the job stopped at this checkpoint, and so has given no result since. */
    boolean stoppedAt(Manifest manifest) throws IOException {
        try (JournalReader journal = journalAfter(manifest)) {
            return manifest.clean() && !journal.next();
        } catch (DamagedLogException e) {
            return false;
        }
    }

    boolean lacksJournal(Manifest manifest) throws IOException {
        return manifest.segment() != Manifest.NO_JOURNAL
                && !Logs.JOURNAL.in(storage).contains(manifest.segment());
    }

    JournalReader journalAfter(Manifest manifest) throws IOException {
        boolean none = manifest.segment() == Manifest.NO_JOURNAL || lacksJournal(manifest);
        return new JournalReader(storage, none ? Long.MAX_VALUE : manifest.segment(), manifest.entry());
    }

    private void checkIdentity(Manifest manifest, Plan plan) throws IOException {
        if (!manifest.job().equals(plan.name())) {
            throw new IOException("%s holds the checkpoints of pipeline '%s'. Give each pipeline a directory of its own"
                    .formatted(points.storage, manifest.job()));
        }
        if (!manifest.identity().equals(settings.identity)) {
            throw new IOException(
                    "the checkpoints in %s were taken for [%s], and this job is for [%s]. Undo the change, or start afresh in an empty directory"
                            .formatted(points.storage, manifest.identity(), settings.identity));
        }
    }

    private void checkNothingIsLost() throws IOException {
        List<String> unasked = lostState()
                .filter(name -> !settings.discard.contains(name))
                .map(name ->
                        "'%s' (%s)".formatted(name, report.incompatible.getOrDefault(name, "the job no longer has it")))
                .toList();
        if (!unasked.isEmpty()) {
            throw new IOException(
                    "it would lose the state of %s. Give a renamed step its old name with named(...), or name the state in discardState(...)"
                            .formatted(String.join(" and ", unasked)));
        }
    }

    private Stream<String> lostState() {
        return Stream.concat(report.removed.stream(), report.incompatible.keySet().stream());
    }
}
