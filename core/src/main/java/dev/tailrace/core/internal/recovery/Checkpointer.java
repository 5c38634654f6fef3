package dev.tailrace.core.internal.recovery;

import dev.tailrace.core.internal.control.Abort;
import dev.tailrace.core.internal.control.Control;
import dev.tailrace.core.internal.control.Scheduler;
import dev.tailrace.core.internal.control.Task;
import dev.tailrace.core.internal.flight.CheckpointEvent;
import dev.tailrace.core.internal.flight.Flight;
import dev.tailrace.core.internal.input.Barriers;
import dev.tailrace.core.internal.input.Input;
import dev.tailrace.core.internal.input.Lane;
import dev.tailrace.core.internal.plan.SinkSession;
import dev.tailrace.core.internal.stage.Stage;
import dev.tailrace.core.internal.storage.CheckpointSettings;
import dev.tailrace.core.internal.storage.Storage;
import dev.tailrace.core.internal.time.Durations;
import dev.tailrace.core.job.CheckpointMetrics;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Takes a job's checkpoints, one at a time, on a thread of its own.
 *
 * <p>The turn passes back and forth through {@link #state}. This thread says that a barrier is due; the sequencer sends
 * it; this thread waits for every stage to pass it, and writes what they froze.
 */
public final class Checkpointer implements Task, Barriers {
    private enum State {
        RESTING,
        DUE,
        SENT
    }

    /** How the latest attempt ended, and the requests that it answers. */
    private record Outcome(long ticket, @Nullable String failure) {}

    private final JobParts job;
    private final CheckpointSettings settings;
    private final Scheduler scheduler;
    private final Storage storage;
    private final JournalWriter journal;
    private final CheckpointWriter writer;
    private final Archive archive;
    private final CheckpointStats stats;
    private final AtomicLong requests = new AtomicLong();
    private volatile State state = State.RESTING;
    private volatile Outcome outcome = new Outcome(0, null);
    private volatile boolean closed;

    // Written by whichever side has the turn.
    private final CheckpointWriter.Cut cut = new CheckpointWriter.Cut();
    private long ticket;
    private int barrier;
    private int buildsOn;
    private long sentAt;
    private long lastEntry = -1;
    private boolean lastWasClean;

    // The sequencer's.
    private long lastTicket;

    // This thread's.
    private long nextId;
    private long dueAt;
    private int lastGoodBarrier;
    private int sinceFull;
    private boolean overdue;

    Checkpointer(
            JobParts job, CheckpointSettings settings, Storage storage, JournalWriter journal, Scheduler scheduler) {
        this.job = job;
        this.settings = settings;
        this.storage = storage;
        this.journal = journal;
        this.scheduler = scheduler;
        this.writer = new CheckpointWriter(job, storage, settings.identity);
        this.archive = new Archive(storage, settings);
        this.stats = new CheckpointStats(scheduler);
    }

    /** Before its thread starts: says what was restored, whether from this storage, and whether the job had finished there. */
    void prepare(@Nullable Manifest restored, boolean isLocal, boolean finished) throws IOException {
        nextId = archive.firstFreeId(restored == null ? 0 : restored.id());
        dueAt = scheduler.nanoTime();
        if (restored != null) {
            stats.restored(restored.id());
            if (isLocal) {
                archive.restored(restored);
            }
            if (finished) {
                lastEntry = restored.entry();
                lastWasClean = true;
            }
        }
    }

    /** Asks for a checkpoint of all that has been published. Any thread may. */
    public long request() {
        return requests.incrementAndGet();
    }

    public boolean hasAnswered(long request) {
        return outcome.ticket() >= request;
    }

    /** Why the latest attempt failed, or null if it did not. */
    public @Nullable String failure() {
        return outcome.failure();
    }

    public Duration timeout() {
        return settings.timeout;
    }

    /** Names what a checkpoint is waiting for. */
    public String whyStuck() {
        Stage behind = state == State.DUE ? job.line().first() : job.line().notPast(barrier);
        if (behind == null) {
            return "It is still being written to %s.".formatted(storage);
        }
        String ahead = job.line().holdingUp().stream()
                .filter(stage -> stage != behind)
                .map(Stage::toString)
                .collect(Collectors.joining(" and "));
        return "Its barrier has not passed %s%s. Look there for a sink or function that blocks."
                .formatted(behind, ahead.isEmpty() ? "" : ", and the ring into " + ahead + " is full");
    }

    public CheckpointMetrics metrics() {
        return stats.read(state == State.SENT);
    }

    @Override
    public boolean isDue() {
        return state == State.DUE;
    }

    @Override
    public void send(Runnable catchUp) {
        if (lastTicket != 0 && hasAnswered(lastTicket)) {
            return; // The sinks are about to close.
        }
        ticket = requests.get();
        boolean asked = !hasAnswered(ticket);
        if (asked) {
            catchUp.run();
        }
        Stage first = job.line().first();
        if (!asked && first.position() == lastEntry) {
            state = State.RESTING;
            return;
        }
        sentAt = scheduler.nanoTime();
        cut.entry = first.position();
        cut.segment = journal.segment();
        cut.clock = job.log().clock();
        cut.clean = lastTicket != 0;
        List<Input> inputs = job.log().inputs();
        for (int i = 0; i < inputs.size(); i++) {
            inputs.get(i).save();
        }
        first.barrier(++barrier, buildsOn);
        state = State.SENT;
    }

    @Override
    public boolean tryLast() {
        if (lastTicket == 0) {
            if (state == State.RESTING
                    && lastWasClean
                    && lastEntry == job.line().first().position()) {
                return true;
            }
            lastTicket = request();
        }
        if (!hasAnswered(lastTicket)) {
            return false;
        }
        if (failure() != null) {
            throw job.control().fail("to take its last checkpoint. " + failure(), null);
        }
        return true;
    }

    @Override
    public void close() {
        closed = true;
        journal.stop();
    }

    @Override
    public int doWork() {
        long now = scheduler.nanoTime();
        State seen = state;
        if (seen == State.RESTING) {
            if (hasAnswered(requests.get())
                    && (settings.interval == null || now - dueAt < settings.interval.toNanos())) {
                return journal.closeSealed();
            }
            dueAt = now;
            overdue = false;
            buildsOn = sinceFull + 1 < settings.fullEvery ? lastGoodBarrier : 0;
            state = State.DUE;
            return 0;
        }
        if (seen == State.SENT && job.line().notPast(barrier) == null) {
            complete();
            return 1;
        }
        // An inline job that nobody is using sends no barrier, and needs none.
        if (!overdue
                && now - dueAt > settings.timeout.toNanos()
                && !job.plan().options().isInline()) {
            overdue = true;
            warn("A checkpoint is not done after %s. %s".formatted(Durations.format(settings.timeout), whyStuck()));
        }
        return 0;
    }

    @Override
    public boolean isDone() {
        return closed;
    }

    @Override
    public String roleName() {
        return "checkpoints";
    }

    private void complete() {
        long id = nextId++;
        long bytesBefore = writer.bytesWritten();
        CheckpointEvent event = Flight.mayBeRecording() ? new CheckpointEvent() : null;
        if (event != null) {
            event.begin();
        }
        try {
            Manifest manifest = write(id);
            lastGoodBarrier = barrier;
            sinceFull = manifest.files().size() == 1 ? 0 : sinceFull + 1;
            lastEntry = cut.entry;
            lastWasClean = cut.clean;
            if (!journal.isOn()) {
                job.log().inputs().forEach(input -> input.savedLanes().forEach(Lane::checkpointed));
            }
            report(id, false, writer.bytesWritten() - bytesBefore, event);
            outcome = new Outcome(ticket, null);
            archive.completed(manifest);
        } catch (Abort e) {
            throw e;
        } catch (Exception e) {
            job.control().abortIfFailed();
            String failure = "Checkpoint %d in %s failed, and the one before still stands: %s"
                    .formatted(id, storage, Control.describe(e));
            report(id, true, 0, event);
            warn(failure);
            discard(id);
            outcome = new Outcome(ticket, failure);
        }
        state = State.RESTING;
    }

    private void report(long id, boolean failed, long bytes, @Nullable CheckpointEvent event) {
        long pause = job.line().longestPause();
        long alignment = job.line().passedAt() - sentAt;
        stats.ended(
                new CheckpointStats.Past(
                        id,
                        Instant.now(),
                        failed,
                        bytes,
                        Duration.ofNanos(pause),
                        Duration.ofNanos(alignment),
                        Duration.ofNanos(scheduler.nanoTime() - sentAt)),
                sentAt);
        if (event != null) {
            event.job = job.plan().name();
            event.id = id;
            event.failed = failed;
            event.bytes = bytes;
            event.pause = pause;
            event.alignment = alignment;
            event.commit();
        }
    }

    /** A checkpoint may exist only once the journal and the sinks' output up to its barrier are on disk. */
    private Manifest write(long id) throws Exception {
        Manifest manifest = writer.write(id, cut);
        journal.force();
        for (SinkSession output : job.plan().sessions()) {
            output.sink().sync();
        }
        writer.commit(manifest);
        return manifest;
    }

    private void discard(long id) {
        try {
            storage.delete(Logs.UNFINISHED.name(id));
        } catch (IOException e) {
            settings.warnings.accept("%s in %s was not deleted: %s".formatted(Logs.UNFINISHED.name(id), storage, e));
        }
    }

    private void warn(String failure) {
        stats.failed(failure);
        settings.warnings.accept(failure);
    }
}
