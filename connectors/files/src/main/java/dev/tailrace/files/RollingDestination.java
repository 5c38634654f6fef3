package dev.tailrace.files;

import dev.tailrace.core.io.ResultNumber;
import dev.tailrace.core.io.SinkContext;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Writes numbered files, each of which is a {@link CommittedFile} until it is whole.
 *
 * <p>A ledger holds the number of files that are done, in place of a commit's length, and the last result in them. Writing
 * it is the one step that ends a file: before that a restart resumes the file, and after it a restart only publishes it.
 *
 * <p>Threading: the lock keeps {@link #sync} out while a file is being ended.
 */
final class RollingDestination implements Destination {
    private final PartFiles files;
    private final Rollover rule;
    private final Encoding encoding;
    private final byte[] header;
    private final LockedFiles ledgerFiles;
    private final CommitSlots ledger;
    private Commit done;
    private volatile @Nullable CommittedDestination part;
    private long rows;
    private long bytes;
    private long period;
    private long startedAt;
    private boolean inChange;
    /** After a failure it is for a restart to find out what the file holds. */
    private boolean sound = true;

    private RollingDestination(
            PartFiles files, Rollover rule, Encoding encoding, byte[] header, LockedFiles ledgerFiles)
            throws IOException {
        this.files = files;
        this.rule = rule;
        this.encoding = encoding;
        this.header = header;
        this.ledgerFiles = ledgerFiles;
        ledger = new CommitSlots(ledgerFiles.side(), LockedFiles.sideOf(files.ledger()), 0);
        done = Objects.requireNonNullElse(ledger.newest(), Commit.EMPTY);
    }

    static RollingDestination open(Path pattern, Rollover rule, Encoding encoding, SinkContext context)
            throws IOException {
        PartFiles files = PartFiles.of(pattern, rule.workFolder);
        LockedFiles ledgerFiles = LockedFiles.open(files.ledger());
        try {
            RollingDestination opened =
                    new RollingDestination(files, rule, encoding, encoding.header(context.schema()), ledgerFiles);
            opened.recover(context);
            return opened;
        } catch (IOException | RuntimeException e) {
            try (ledgerFiles) {
                throw e;
            }
        }
    }

    @Override
    public ResultNumber last() {
        return done.last();
    }

    @Override
    public void write(ByteBuffer line, SinkContext context) throws IOException {
        sound = false;
        long rowPeriod = rule.periodNanos == Rollover.NO_LIMIT ? 0 : periodOf(context);
        if (rowPeriod > period && !inChange) {
            roll(context);
        }
        CommittedDestination open = part;
        if (open == null) {
            open = begin();
            period = rowPeriod;
        }
        rows++;
        bytes += line.remaining() + 1;
        open.write(line, context);
        sound = true;
        inChange = true;
        if (!context.updating()) {
            endOfChange(context);
        }
    }

    @Override
    public void endOfChange(SinkContext context) throws IOException {
        inChange = false;
        if (rows >= rule.rows || bytes >= rule.bytes) {
            roll(context);
        }
    }

    @Override
    public void flush(SinkContext context) throws IOException {
        CommittedDestination open = part;
        if (open == null) {
            return;
        }
        if (rule.ageNanos != Rollover.NO_LIMIT && !inChange && System.nanoTime() - startedAt >= rule.ageNanos) {
            roll(context);
        } else {
            sound = false;
            open.flush(context);
            sound = true;
            if (rule.ageNanos != Rollover.NO_LIMIT) {
                context.requestFlush();
            }
        }
    }

    @Override
    public synchronized void sync() throws IOException {
        CommittedDestination open = part;
        if (open != null) {
            open.sync();
        }
    }

    @Override
    public synchronized void close(SinkContext context) throws IOException {
        try (ledgerFiles) {
            try {
                if (sound && !inChange) {
                    roll(context);
                }
            } finally {
                CommittedDestination left = part;
                if (left != null) {
                    left.close(context);
                }
            }
        }
    }

    private long periodOf(SinkContext context) throws IOException {
        if (context.eventTime() == Long.MIN_VALUE) {
            throw new IOException(
                    "its stream has no event time to roll by. Give the input one, or choose another limit.");
        }
        return Math.floorDiv(context.eventTime(), rule.periodNanos);
    }

    private CommittedDestination begin() throws IOException {
        files.checkFree(done.length() + 1);
        CommittedDestination open = new CommittedDestination(openWorking(), encoding);
        part = open;
        startedAt = System.nanoTime();
        return open;
    }

    private CommittedFile openWorking() throws IOException {
        return CommittedFile.open(files.working(done.length() + 1), header, false, ResultNumber.NONE);
    }

    private synchronized void roll(SinkContext context) throws IOException {
        CommittedDestination open = part;
        if (open == null) {
            return;
        }
        sound = false;
        open.flush(context);
        open.sync();
        part = null;
        open.close(context);
        end(open.last());
        rows = 0;
        bytes = 0;
        sound = true;
    }

    private void end(ResultNumber last) throws IOException {
        long number = done.length() + 1;
        files.stage(number);
        done = new Commit(last, number, 0);
        ledger.add(done);
        ledgerFiles.side().getFD().sync();
        files.publish(number);
    }

    /** Ends the file that a crash interrupted, with the rows that it had committed. */
    private void recover(SinkContext context) throws IOException {
        if (done.length() > 0) {
            files.publish(done.length());
        }
        long number = done.length() + 1;
        files.checkFree(number);
        if (Files.exists(files.working(number))) {
            CommittedFile file = openWorking();
            try (file) {
                file.sync();
            }
            if (Files.size(files.working(number)) > header.length) {
                end(file.last());
            }
        }
        if (done.length() < number) {
            files.discard(number);
        }
        if (!context.checkpointed()) {
            done = new Commit(ResultNumber.NONE, done.length(), 0);
        }
    }
}
