package dev.tailrace.core.internal.recovery;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tailrace.core.internal.control.Abort;
import dev.tailrace.core.internal.control.Control;
import dev.tailrace.core.internal.control.Scheduler;
import dev.tailrace.core.internal.control.Task;
import dev.tailrace.core.internal.input.Input;
import dev.tailrace.core.internal.input.Journal;
import dev.tailrace.core.internal.input.Lane;
import dev.tailrace.core.internal.ring.Frames;
import dev.tailrace.core.internal.storage.CheckpointSettings;
import dev.tailrace.core.internal.storage.LogWriter;
import dev.tailrace.core.internal.storage.RecordWriter;
import dev.tailrace.core.internal.storage.Records;
import dev.tailrace.core.internal.storage.Storage;
import dev.tailrace.core.internal.words.Hashes;
import dev.tailrace.core.internal.words.WordBuffer;
import dev.tailrace.core.internal.words.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Writes the input log in segments. Each segment starts by naming its inputs and lanes, so it can be read alone.
 *
 * <p>Threading: the sequencer appends, and does nothing slower. The duty cycle here, on a thread of its own, makes the next
 * segment and readies room in the current one. Any thread may force.
 */
final class JournalWriter implements Journal, Task {
    private static final class Segment {
        final long number;
        final LogWriter log;
        final RecordWriter records;
        volatile boolean started;
        /** Half full, so that the next should be made. Most runs of a quiet job never get there. */
        volatile boolean wantsNext;

        volatile @Nullable Segment next;
        /** It gets no more entries. */
        volatile boolean sealed;

        Segment(long number, LogWriter log) throws IOException {
            this.number = number;
            this.log = log;
            this.records = new RecordWriter(log, Logs.JOURNAL.magic);
        }
    }

    private static final long RETRY_NANOS = 1_000_000_000;

    private final Storage storage;
    private final CheckpointSettings settings;
    private final Control control;
    private final Scheduler scheduler;
    private final List<Segment> open = new CopyOnWriteArrayList<>();
    private final AtomicLong appended = new AtomicLong();
    private volatile @Nullable Segment current;

    private volatile long durable;
    private volatile boolean stopped;

    // The sequencer's. A definition is its record's type, its number, then its words.
    private final List<long[]> definitions = new ArrayList<>();
    private final List<Lane> lanes = new ArrayList<>();
    private long flushed;
    private long planHash;

    // The duty cycle's.
    private boolean troubled;
    private long troubledAt;

    JournalWriter(Storage storage, CheckpointSettings settings, Control control, Scheduler scheduler) {
        this.scheduler = scheduler;
        this.storage = storage;
        this.settings = settings;
        this.control = control;
    }

    /** Starts a new segment, for the entries after this one. A run never adds to the segment of another. */
    void start(long lastEntry, String plan) throws IOException {
        planHash = hashOf(plan);
        appended.set(lastEntry);
        // A checkpoint names this segment even if it gets no entry, so the first force must not be skipped.
        durable = lastEntry - 1;
        begin(create(Logs.JOURNAL.nextId(storage)), lastEntry + 1);
    }

    static long hashOf(String plan) {
        long[] words = Records.pack(plan.getBytes(UTF_8));
        return Hashes.of(words, 0, words.length);
    }

    boolean isOn() {
        return current != null;
    }

    long segment() {
        Segment segment = current;
        return segment == null ? Manifest.NO_JOURNAL : segment.number;
    }

    @Override
    public void define(Input input) {
        define(Logs.INPUT, input.id, 0, input.name, input.schema.toString());
    }

    @Override
    public void define(Lane lane) {
        lanes.add(lane);
        define(Logs.LANE, lane.id, lane.input.id, lane.name);
    }

    @Override
    public void append(long entry, int type, int channel, long word) {
        try {
            recordFor(entry).put(Frames.header(type, channel, 0, 2)).put(word).end();
        } catch (IOException e) {
            throw failure(e);
        }
        appended.lazySet(entry);
    }

    @Override
    public void append(long entry, int type, int channel, WordBuffer body) {
        int length = Words.length(body);
        try {
            recordFor(entry)
                    .put(Frames.header(type, channel, Words.kindCode(body), 1 + length))
                    .put(Words.array(body), Words.base(body), length)
                    .end();
        } catch (IOException e) {
            throw failure(e);
        }
        appended.lazySet(entry);
    }

    @Override
    public void flush() {
        if (settings.fsync && flushed != appended.get()) {
            flushed = appended.get();
            awaitDurable(flushed);
            for (int i = 0; i < lanes.size(); i++) {
                lanes.get(i).durableRows.set(lanes.get(i).rows.own());
            }
        }
    }

    /** Returns once the journal is on disk up to this entry. One force covers all that has been appended meanwhile. */
    void awaitDurable(long entry) {
        if (entry > durable && isOn()) {
            synchronized (this) {
                if (entry > durable) {
                    forceOpenSegments();
                }
            }
        }
    }

    void force() {
        awaitDurable(appended.get());
        closeSealed();
    }

    /** Returns how many segments it closed. */
    int closeSealed() {
        int closed = 0;
        while (!open.isEmpty() && open.get(0).sealed) {
            try (LogWriter log = open.get(0).log) {
                log.force();
                open.remove(0);
            } catch (IOException e) {
                throw failure(e);
            }
            closed++;
        }
        return closed;
    }

    @Override
    public int doWork() {
        Segment segment = requireNonNull(current);
        if (troubled && scheduler.nanoTime() - troubledAt < RETRY_NANOS) {
            return 0;
        }
        try {
            if (segment.wantsNext && segment.next == null) {
                segment.next = create(segment.number + 1);
            }
            Segment next = segment.next;
            int work = segment.log.prepareAhead() + (next == null ? 0 : next.log.prepareAhead());
            troubled = false;
            return work;
        } catch (IOException e) {
            // Only an append that fails stops the job. The disk may have room again by then.
            if (!troubled) {
                settings.warnings.accept(
                        "The journal in %s cannot make room ahead: %s".formatted(storage, Control.describe(e)));
            }
            troubled = true;
            troubledAt = scheduler.nanoTime();
            return 0;
        }
    }

    /** Ends the duty cycle. */
    void stop() {
        stopped = true;
    }

    @Override
    public boolean isDone() {
        return stopped;
    }

    @Override
    public String roleName() {
        return "journal";
    }

    /** Once every thread of the job has stopped. */
    void close() throws IOException {
        for (Segment segment : open) {
            segment.log.close();
            if (!segment.started) {
                storage.delete(Logs.JOURNAL.name(segment.number));
            }
        }
        open.clear();
    }

    private RecordWriter recordFor(long entry) throws IOException {
        Segment segment = requireNonNull(current);
        if (segment.records.bytes() > settings.segmentBytes / 2) {
            segment = rollIfFull(segment, entry);
        }
        return segment.records.begin(Logs.ENTRY, entry);
    }

    /** It never waits for the next segment: this one grows past its size until that is ready. */
    private Segment rollIfFull(Segment segment, long entry) throws IOException {
        if (!segment.wantsNext) {
            segment.wantsNext = true;
        }
        Segment next = segment.next;
        if (next == null || segment.records.bytes() < settings.segmentBytes) {
            return segment;
        }
        if (settings.fsync) {
            // Or a loss of power could keep the new segment and lose the end of the old, which would look like damage.
            awaitDurable(entry - 1);
        }
        begin(next, entry);
        segment.sealed = true;
        return next;
    }

    private Segment create(long number) throws IOException {
        LogWriter log = storage.create(Logs.JOURNAL.name(number));
        try {
            Segment segment = new Segment(number, log);
            open.add(segment);
            return segment;
        } catch (IOException e) {
            log.close();
            throw e;
        }
    }

    private void begin(Segment segment, long firstEntry) throws IOException {
        segment.records
                .begin(Logs.START, firstEntry)
                .put(System.currentTimeMillis())
                .put(planHash)
                .end();
        for (int i = 0; i < definitions.size(); i++) {
            write(segment, definitions.get(i));
        }
        segment.started = true;
        current = segment;
    }

    /** Keeps the definition as words, so that starting a segment allocates nothing. */
    private void define(int type, int id, int input, String... texts) {
        LongStream.Builder words = LongStream.builder().add(type).add(id).add(input);
        for (String text : texts) {
            Arrays.stream(Records.pack(text.getBytes(UTF_8))).forEach(words);
        }
        long[] definition = words.build().toArray();
        definitions.add(definition);
        try {
            write(requireNonNull(current), definition);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private static void write(Segment segment, long[] definition) throws IOException {
        segment.records
                .begin((int) definition[0], definition[1])
                .put(definition, 2, definition.length - 2)
                .end();
    }

    private void forceOpenSegments() {
        long upTo = appended.get();
        try {
            for (Segment segment : open) {
                if (segment.started) {
                    segment.log.force();
                }
            }
        } catch (IOException e) {
            throw failure(e);
        }
        durable = upTo;
    }

    private Abort failure(IOException cause) {
        return control.fail("to write its journal in " + storage, cause);
    }
}
