package dev.tailrace.checkpoint;

import dev.tailrace.core.internal.row.Rows;
import dev.tailrace.core.internal.storage.DamagedLogException;
import dev.tailrace.core.internal.storage.RecordReader;
import dev.tailrace.core.internal.words.Hashes;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.Schema;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * Follows an output log across its segments, with no allocation within one. One thread at a time.
 *
 * <p>A segment is complete once a later one has started. Results are numbered with no gaps, and each segment names the
 * last result before it, which is how a torn tail is told from a loss.
 */
final class OutputReader implements Closeable {
    private static final class Segment {
        final long number;
        final RecordReader records;
        /** Its first record has been read to see that there is one, and not yet taken. */
        boolean peeked;

        boolean started;

        Segment(long number, RecordReader records) {
            this.number = number;
            this.records = records;
        }
    }

    private final ChronicleStorage storage;
    private final Schema schema;
    private final Row row;
    /** The segment being read, then any that were opened to see whether they have started. */
    private final List<Segment> open = new ArrayList<>();

    private final long lastListed;
    private final long firstOpened;
    private long nextToOpen;
    private File nextDirectory;
    private boolean complete;

    private boolean placed;
    private long epoch;
    private long sequence;
    /** Of the last result to pass over, if it is to be checked; otherwise 0. */
    private long expectedHash;

    private boolean updating;
    private boolean ended;

    /** Reads from the start of a segment, or of the oldest for 0. The log need not exist yet. */
    OutputReader(ChronicleStorage storage, Schema schema, long firstSegment) throws IOException {
        this.storage = storage;
        this.schema = schema;
        this.row = Rows.blank(schema);
        List<Long> segments = OutputLog.segments(storage);
        lastListed = Math.max(firstSegment, segments.isEmpty() ? 0 : segments.get(segments.size() - 1));
        // The first may have been deleted once it was read; the start of the next shows whether anything is missed.
        nextToOpen = Math.max(firstSegment, segments.isEmpty() ? 1 : segments.get(0));
        firstOpened = nextToOpen;
        nextDirectory = directory(nextToOpen);
    }

    /** Passes over the results up to this one. Call it before {@link #next}. */
    void skipUpTo(long lastEpoch, long lastSequence) {
        placed = true;
        epoch = lastEpoch;
        sequence = lastSequence;
    }

    /** Makes sure, in passing, that the result given to {@link #skipUpTo} is the one that had this {@link #hash()}. */
    void expect(long hash) {
        expectedHash = hash;
    }

    /** Of the current result. Never 0. */
    long hash() {
        return Hashes.of(Words.array(row), Words.base(row), Words.length(row)) | 1;
    }

    /** Moves to the next result. Returns false if there is none for now, or {@linkplain #hasEnded ever}. */
    boolean next() throws IOException {
        while (!ended && (!open.isEmpty() || openNext())) {
            Segment segment = open.get(0);
            if (segment.peeked || segment.records.next()) {
                segment.peeked = false;
                if (take(segment)) {
                    return true;
                }
            } else if (complete) {
                open.remove(0).records.close();
                complete = false;
            } else if (laterHasStarted()) {
                complete = true; // It may have grown since it was last read, so it is read once more.
            } else {
                return false;
            }
        }
        return false;
    }

    /** The current result, valid until the next. */
    Row row() {
        return row;
    }

    long segment() {
        return open.get(0).number;
    }

    long epoch() {
        return epoch;
    }

    long sequence() {
        return sequence;
    }

    /** Whether it knows its place in the numbering, as it does from the start of any segment on. */
    boolean isPlaced() {
        return placed;
    }

    boolean isUpdating() {
        return updating;
    }

    boolean hasEnded() {
        return ended;
    }

    @Override
    public void close() throws IOException {
        while (!open.isEmpty()) {
            open.remove(0).records.close();
        }
    }

    private boolean laterHasStarted() throws IOException {
        for (int i = 1; i < open.size() || openNext(); i++) {
            Segment later = open.get(i);
            later.peeked = later.peeked || later.records.next();
            if (later.peeked) {
                return true;
            }
        }
        return false;
    }

    /** A segment that should be there is opened even if it is not, so that its loss is reported. */
    private boolean openNext() {
        if (nextToOpen > lastListed && !nextDirectory.exists()) {
            return false;
        }
        String name = OutputLog.name(nextToOpen);
        open.add(new Segment(nextToOpen, new RecordReader(storage.open(name), name, OutputLog.MAGIC)));
        nextDirectory = directory(++nextToOpen);
        return true;
    }

    /** Returns whether the record is the next result. */
    private boolean take(Segment segment) throws IOException {
        RecordReader record = segment.records;
        if (record.damaged() > 0 || segment.started == (record.type() == OutputLog.START)) {
            throw damaged(segment);
        }
        long tag = record.get();
        long itsEpoch = OutputLog.epoch(tag);
        long itsSequence = record.number();
        if (record.type() == OutputLog.START) {
            checkSchema(record.getString());
            segment.started = true;
            updating = OutputLog.flags(tag) != 0;
            if (!placed) {
                skipUpTo(itsEpoch, itsSequence);
            }
        }
        ended = record.type() == OutputLog.END;
        if (itsEpoch < epoch || (itsEpoch == epoch && itsSequence <= sequence)) {
            checkSameLog(record, itsEpoch == epoch && itsSequence == sequence);
            return false;
        }
        if (record.type() == OutputLog.START && segment.number == firstOpened) {
            throw new IOException(
                    "%s now starts after result %d of epoch %d, and results after %d of epoch %d are wanted. Put its older segments back."
                            .formatted(storage, itsSequence, itsEpoch, sequence, epoch));
        }
        if (record.type() != OutputLog.ROW || itsSequence != (itsEpoch == epoch ? sequence + 1 : 1)) {
            throw damaged(segment);
        }
        expectedHash = 0;
        epoch = itsEpoch;
        sequence = itsSequence;
        Words.point(row, record.words(), 1, record.length() - 1);
        Words.setKindCode(row, OutputLog.flags(tag));
        return true;
    }

    /** The numbers of a log that was started afresh would pass for those that have been read. */
    private void checkSameLog(RecordReader record, boolean isLastRead) throws IOException {
        boolean differs = ended && !isLastRead;
        if (isLastRead && record.type() == OutputLog.ROW) {
            Words.point(row, record.words(), 1, record.length() - 1);
            differs = hash() != expectedHash;
        }
        if (differs && expectedHash != 0) {
            throw new IOException(
                    "%s is not the log that was read up to result %d of epoch %d. Put that back, or start this job afresh."
                            .formatted(storage, sequence, epoch));
        }
    }

    private void checkSchema(String stored) throws IOException {
        if (!stored.equals(schema.toString())) {
            throw new IOException("%s holds rows of %s, not of %s. Use that schema, or another directory."
                    .formatted(storage, stored, schema));
        }
    }

    private DamagedLogException damaged(Segment segment) {
        return new DamagedLogException(
                "%s is damaged after result %d of epoch %d, in or before %s. Restore it from a copy."
                        .formatted(storage, sequence, epoch, OutputLog.name(segment.number)));
    }

    private File directory(long segment) {
        return storage.files(OutputLog.name(segment)).directory().toFile();
    }
}
