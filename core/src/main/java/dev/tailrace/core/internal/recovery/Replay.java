package dev.tailrace.core.internal.recovery;

import dev.tailrace.core.internal.control.Control;
import dev.tailrace.core.internal.control.Scheduler;
import dev.tailrace.core.internal.input.Input;
import dev.tailrace.core.internal.input.InputLog;
import dev.tailrace.core.internal.input.Playback;
import dev.tailrace.core.internal.ring.Frames;
import dev.tailrace.core.internal.settings.JobSettings;
import dev.tailrace.core.internal.stage.Diversions;
import dev.tailrace.core.internal.stage.Guards;
import dev.tailrace.core.internal.storage.ReplaySettings;
import dev.tailrace.core.internal.storage.Storage;
import dev.tailrace.core.internal.time.Times;
import dev.tailrace.core.io.BadRecord;
import dev.tailrace.core.job.Recovery;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs a journal through a job that has no publishers or sources. It takes no lock and changes nothing. */
public final class Replay implements Playback {
    private final ReplaySettings settings;
    private final Storage storage;
    private final Scheduler scheduler;
    private final Report report;
    private final @Nullable Manifest manifest;
    private final Startable job;
    private final JournalReader journal;
    private final JournalPlayer player;
    private final long tickInterval;
    private boolean hasEntry;
    private long segment;
    /** Whether the plan needs ticks and the journal has shown none, so that event time must give them. */
    private boolean makesTicks;

    private long firstTime = Times.START;
    private long firstNanos;

    private Replay(
            ReplaySettings settings,
            Storage storage,
            Scheduler scheduler,
            Startable.Builder builder,
            Control control,
            Consumer<BadRecord> onDiverted)
            throws IOException {
        this.settings = settings;
        this.storage = storage;
        this.scheduler = scheduler;
        report = new Report(settings.warnings());
        manifest = startingPoint();
        List<Diversions.Decision> decisions = DiversionLog.read(storage, manifest == null ? 0 : manifest.entry());
        job = builder.build(
                control,
                new Guards(
                        null,
                        decisions.isEmpty()
                                ? null
                                : new Diversions(decisions, false, (place, row) -> onDiverted.accept(row))));
        journal = manifest == null
                ? new JournalReader(storage, 0, JournalReader.FROM_ITS_START)
                : new JournalReader(storage, manifest.segment(), manifest.entry());
        player = new JournalPlayer(journal, job.parts());
        tickInterval = job.parts().plan().options().tickInterval().toNanos();
    }

    /** Builds the job and brings it to where only its sequencer is left to start. */
    public static Replay open(String name, JobSettings options, Scheduler scheduler, Startable.Builder builder) {
        ReplaySettings settings = options.replay().orElseThrow();
        Control control = new Control(name);
        Storage storage = null;
        Replay replay;
        try {
            storage = settings.storage().open(false);
            replay = new Replay(
                    settings,
                    storage,
                    scheduler,
                    builder,
                    control,
                    options.badRecordHandler().orElse(diverted -> {}));
        } catch (Throwable e) {
            throw Durability.refusal(name, e, storage);
        }
        try {
            replay.prepare();
            return replay;
        } catch (Throwable e) {
            control.fail("to start", e);
            replay.job.abandon();
            replay.close();
            throw control.failure();
        }
    }

    public Startable job() {
        return job;
    }

    public Recovery report() {
        return report;
    }

    @Override
    public int play(int limit) {
        try {
            int count = 0;
            for (; count < limit && hasEntry && isDue(); count++) {
                player.apply();
                advance();
            }
            return count;
        } catch (IOException e) {
            throw job.parts().control().fail("to replay the journal in " + storage, e);
        }
    }

    @Override
    public boolean hasEnded() {
        return !hasEntry;
    }

    @Override
    public boolean finishes() {
        return settings.finishes();
    }

    public void close() {
        try (storage) {
            journal.close();
        } catch (IOException e) {
            settings.warnings().accept("The journal in %s was not closed: %s".formatted(storage, e));
        }
    }

    private @Nullable Manifest startingPoint() throws IOException {
        Set<Long> segments = Logs.JOURNAL.in(storage);
        if (segments.isEmpty()) {
            throw new IOException("there is no journal in %s. Record one with keepJournal(...)".formatted(storage));
        }
        if (settings.checkpoint() == 0) {
            return null;
        }
        Set<Long> checkpoints = Logs.CHECKPOINT.in(storage);
        if (!checkpoints.contains(settings.checkpoint())) {
            throw new IOException("there is no checkpoint %d in %s, which has %s"
                    .formatted(settings.checkpoint(), storage, checkpoints));
        }
        Manifest chosen = CheckpointReader.manifest(storage, settings.checkpoint());
        if (!segments.contains(chosen.segment())) {
            throw new IOException(
                    "the journal after checkpoint %d has not been kept. Choose a later one".formatted(chosen.id()));
        }
        return chosen;
    }

    private void prepare() throws IOException {
        JobParts parts = job.parts();
        if (manifest != null) {
            report.compare(manifest, parts.plan());
            report.removed.removeIf(
                    name -> report.kept.stream().anyMatch(input -> name.startsWith(Report.publisherName(input, ""))));
            report.added.forEach(
                    name -> report.warn("'%s' is not in the checkpoint, and starts empty.".formatted(name)));
            report.incompatible.forEach((name, why) -> report.warn("'%s' starts empty: %s.".formatted(name, why)));
            new StateLoader(parts, manifest, report.kept).load(storage);
        }
        makesTicks = parts.plan().needsTicks() && parts.log().clock() == Times.START;
        advance();
        if (hasEntry) {
            checkInputs();
        }
        if (hasEntry && manifest == null && journal.entry() > 1) {
            report.warn("The journal in %s now starts at entry %d, so the replay lacks what came before."
                    .formatted(storage, journal.entry()));
        }
        job.openStages();
        new OutputNumbers(parts.plan(), parts.control()).startAfresh();
    }

    private void checkInputs() throws IOException {
        List<String> recorded = journal.inputs.values().stream()
                .map(JournalReader.InputName::name)
                .toList();
        for (Input input : job.parts().log().inputs()) {
            if (!recorded.contains(input.name)) {
                throw new IOException(
                        "the journal has no input '%s'. Its inputs are %s".formatted(input.name, recorded));
            }
        }
    }

    private void advance() throws IOException {
        hasEntry = journal.next();
        if (hasEntry && segment != journal.segment()) {
            segment = journal.segment();
            player.addNamedLanes();
        }
    }

    /** Paces the rows by their event time, and gives the ticks that the journal lacks. */
    private boolean isDue() throws IOException {
        makesTicks &= Frames.type(journal.frame()[0]) != Frames.TICK;
        long time = player.eventTime();
        if (time == Times.START) {
            return true;
        }
        if (settings.speed() > 0) {
            if (firstTime == Times.START) {
                firstTime = time;
                firstNanos = scheduler.nanoTime();
            }
            if ((scheduler.nanoTime() - firstNanos) * settings.speed() < time - firstTime) {
                return false;
            }
        }
        InputLog log = job.parts().log();
        if (makesTicks && time - Math.floorMod(time, tickInterval) > log.clock()) {
            log.tick(time - Math.floorMod(time, tickInterval));
        }
        return true;
    }
}
