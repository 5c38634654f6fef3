package dev.tailrace.core.internal.recovery;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.internal.storage.DamagedLogException;
import dev.tailrace.core.internal.storage.RecordReader;
import dev.tailrace.core.internal.storage.Storage;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads the entries of a journal in order, across its segments.
 *
 * <p>Entries are numbered with no gaps, which is how a torn tail is told from a loss: bad excerpts matter only if an entry
 * after them is not the next one.
 */
final class JournalReader implements Closeable {
    /** What the channel of an input stands for in the current segment. */
    record InputName(String name, String schema) {}

    /** What the channel of a lane stands for in the current segment. */
    record LaneName(InputName input, String name) {}

    /** The entry to start after, to read whatever the first segment starts with. */
    static final long FROM_ITS_START = -1;

    final Map<Integer, InputName> inputs = new LinkedHashMap<>();
    final Map<Integer, LaneName> lanes = new LinkedHashMap<>();

    private final Storage storage;
    private final ArrayDeque<Long> segments;
    private @Nullable RecordReader records;
    private long segment;
    private long entry;
    private int damagedAtLastEntry;
    private boolean torn;
    /** Whether the current segment is known to get no more entries. */
    private boolean complete;

    /** Reads the entries after {@code lastEntry}, from {@code firstSegment} on. */
    JournalReader(Storage storage, long firstSegment, long lastEntry) throws IOException {
        this.storage = storage;
        this.segments = new ArrayDeque<>(Logs.JOURNAL.in(storage).tailSet(firstSegment));
        this.entry = lastEntry;
    }

    /** Moves to the next entry. Returns false at the end of the journal. */
    boolean next() throws IOException {
        while (true) {
            if (records == null) {
                if (segments.isEmpty()) {
                    return false;
                }
                segment = segments.remove();
                records = Logs.JOURNAL.read(storage, segment);
                damagedAtLastEntry = 0;
                inputs.clear();
                lanes.clear();
            }
            if (records.next()) {
                if (take(records)) {
                    return true;
                }
            } else if (!complete && laterHasStarted()) {
                complete = true; // A job that is running may have added to it since, so it is read once more.
            } else {
                torn |= records.damaged() > damagedAtLastEntry;
                close();
                if (!complete) {
                    segments.clear();
                }
                complete = false;
            }
        }
    }

    /** The number of the current entry, or at the end, of the last. */
    long entry() {
        return entry;
    }

    long segment() {
        return segment;
    }

    /** The current entry: a frame, from index 0. */
    long[] frame() {
        return requireNonNull(records).words();
    }

    /** At the end: whether bad excerpts followed the last entry. */
    boolean isTorn() {
        return torn;
    }

    <T> T definition(Map<Integer, T> definitions, int channel) throws DamagedLogException {
        T definition = definitions.get(channel);
        if (definition == null) {
            throw new DamagedLogException(Logs.JOURNAL.name(segment) + " has lost the name of an input or publisher");
        }
        return definition;
    }

    @Override
    public void close() throws IOException {
        RecordReader open = records;
        records = null;
        if (open != null) {
            open.close();
        }
    }

    private boolean laterHasStarted() throws IOException {
        for (long later : segments) {
            try (RecordReader in = Logs.JOURNAL.read(storage, later)) {
                if (in.next() || in.damaged() > 0) {
                    return true;
                }
            } catch (DamagedLogException e) {
                return true; // It is reported when its turn comes.
            }
        }
        return false;
    }

    /** Returns whether the record is the next entry. */
    private boolean take(RecordReader record) throws DamagedLogException {
        int channel = (int) record.number();
        if (record.type() == Logs.INPUT) {
            record.get();
            inputs.put(channel, new InputName(record.getString(), record.getString()));
            return false;
        }
        if (record.type() == Logs.LANE) {
            lanes.put(channel, new LaneName(definition(inputs, (int) record.get()), record.getString()));
            return false;
        }
        if (entry == FROM_ITS_START) {
            entry = record.number() - 1;
        }
        if (record.number() > entry + 1) {
            throw new DamagedLogException("entries %d to %d are damaged or missing, in or before %s"
                    .formatted(entry + 1, record.number() - 1, Logs.JOURNAL.name(segment)));
        }
        torn = false;
        damagedAtLastEntry = record.damaged();
        if (record.type() != Logs.ENTRY || record.number() <= entry) {
            return false;
        }
        entry++;
        return true;
    }
}
