package dev.tailrace.core.internal.recovery;

import dev.tailrace.core.internal.plan.Plan;
import dev.tailrace.core.internal.plan.PlanText;
import dev.tailrace.core.internal.storage.CheckpointSettings;
import dev.tailrace.core.internal.storage.DamagedLogException;
import dev.tailrace.core.internal.storage.RecordReader;
import dev.tailrace.core.internal.storage.Storage;
import dev.tailrace.core.job.Recovery;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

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
            Stream.of(
                            wrongIdentity(manifest, plan),
                            planChange(manifest, plan),
                            LoadedTables.problem(plan, report.kept))
                    .filter(Objects::nonNull)
                    .forEach(problem -> report.warn("A start would refuse. " + problem));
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
        String wrong = wrongIdentity(manifest, job.plan());
        if (wrong != null) {
            throw new IOException(wrong);
        }
        checkNothingIsLost();
        String starved = LoadedTables.problem(job.plan(), report.kept);
        if (starved != null) {
            throw new IOException(starved);
        }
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
        return new JournalReader(storage, firstSegment(manifest), manifest.entry());
    }

    Set<Long> segmentsAfter(Manifest manifest) throws IOException {
        return Logs.JOURNAL.in(storage).tailSet(firstSegment(manifest));
    }

    /** Why this plan cannot give the results after the checkpoint as they were given, with the cure; or null if it can. */
    @Nullable
    String planChange(Manifest manifest, Plan plan) throws IOException {
        String lost =
                "so the results after checkpoint %d (entry %d of the input log) cannot be given again as they were."
                        .formatted(manifest.id(), manifest.entry());
        for (long segment : segmentsAfter(manifest)) {
            if (wasWrittenByAnotherPlan(segment, manifest)) {
                return "The journal was written by another pipeline than the checkpoint, " + lost
                        + " Restore the later checkpoint from a copy";
            }
        }
        return manifest.plan().equals(PlanText.meaningOf(plan)) || stoppedAt(manifest)
                ? null
                : "The pipeline has changed since a stop that was not clean, " + lost
                        + " Start the old pipeline and close it first";
    }

    private static long firstSegment(Manifest manifest) {
        return manifest.segment() == Manifest.NO_JOURNAL ? Long.MAX_VALUE : manifest.segment();
    }

    /** A segment with no entries does not count: it may be from a start that failed. */
    private boolean wasWrittenByAnotherPlan(long segment, Manifest manifest) throws IOException {
        try (RecordReader in = Logs.JOURNAL.read(storage, segment)) {
            boolean differs =
                    in.next() && in.type() == Logs.START && in.words()[1] != JournalWriter.hashOf(manifest.plan());
            while (differs && in.next()) {
                if (in.type() == Logs.ENTRY) {
                    return true;
                }
            }
        } catch (DamagedLogException e) {
            // The replay will report it.
        }
        return false;
    }

    private @Nullable String wrongIdentity(Manifest manifest, Plan plan) {
        if (!manifest.job().equals(plan.name())) {
            return "%s holds the checkpoints of pipeline '%s'. Give each pipeline a directory of its own"
                    .formatted(points.storage, manifest.job());
        }
        return manifest.identity().equals(settings.identity)
                ? null
                : "the checkpoints in %s were taken for [%s], and this job is for [%s]. Undo the change, or start afresh in an empty directory"
                        .formatted(points.storage, manifest.identity(), settings.identity);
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
