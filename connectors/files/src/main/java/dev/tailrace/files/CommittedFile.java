package dev.tailrace.files;

import dev.tailrace.core.io.ResultNumber;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Arrays;
import java.util.Objects;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * An output file whose bytes count only once they are committed, with a result number, in a side file.
 *
 * <p>A commit is written after its bytes, which is enough to survive a kill. After a loss of power it may have reached
 * the disk without them, so it is believed only if the bytes match its checksum. {@link #sync} keeps a second kind of
 * commit, written after its bytes were forced; if those do not match, someone has changed the file.
 *
 * <p>Threading: one thread at a time, and any other may call {@link #sync}.
 */
final class CommittedFile extends OutputStream {
    private static final String CURE =
            "Put it back, or start afresh without it, its side file and the job's checkpoints.";

    private final Path path;
    private final LockedFiles files;
    private final @Nullable Object fileKey;
    private final CommitSlots flushed;
    private final CommitSlots synced;
    private final CRC32C checksum = new CRC32C();
    private long length;
    private boolean closed;
    private volatile Commit committed = Commit.EMPTY;

    private CommittedFile(Path path, LockedFiles files) throws IOException {
        this.path = path;
        this.files = files;
        fileKey = Files.readAttributes(path, BasicFileAttributes.class).fileKey();
        flushed = new CommitSlots(files.side(), LockedFiles.sideOf(path), 0);
        synced = new CommitSlots(files.side(), LockedFiles.sideOf(path), 2);
    }

    /**
     * Opens the file at its last commit, and cuts off what follows.
     *
     * @param header what a new file starts with, and an old one must
     * @param replace whether to drop all that it holds
     * @param checkpointed the last result that the job knows it to hold
     */
    static CommittedFile open(Path file, byte[] header, boolean replace, ResultNumber checkpointed) throws IOException {
        // One side file serves every link to the file.
        Path path = Files.isSymbolicLink(file) && Files.exists(file) ? file.toRealPath() : file;
        checkPair(path, replace);
        LockedFiles files = LockedFiles.open(path);
        try {
            if (!couldBeASideFile(files.side())) {
                throw new IOException(
                        "%s is in the way of its side file, or is damaged. Move that, or name another file."
                                .formatted(LockedFiles.sideOf(path)));
            }
            if (replace) {
                files.rows().setLength(0);
                files.side().setLength(0);
            }
            CommittedFile opened = new CommittedFile(path, files);
            opened.recover(header, checkpointed);
            return opened;
        } catch (IOException | RuntimeException e) {
            try (files) {
                throw e;
            }
        }
    }

    ResultNumber last() {
        return committed.last();
    }

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int count) throws IOException {
        files.rows().write(bytes, offset, count);
        checksum.update(bytes, offset, count);
        length += count;
    }

    /** Says that the bytes written so far end with this result. */
    void commit(ResultNumber last) throws IOException {
        Commit commit = new Commit(last, length, (int) checksum.getValue());
        flushed.add(commit);
        committed = commit;
    }

    /** Makes the last commit survive a loss of power. */
    synchronized void sync() throws IOException {
        Commit commit = committed;
        if (closed) {
            throw new IOException("it is closed.");
        }
        if (!isStillThere(commit)) {
            throw new IOException("it was cut, replaced or deleted while the job ran. " + CURE);
        }
        files.rows().getFD().sync();
        if (!commit.equals(synced.newest())) {
            synced.add(commit);
        }
        files.side().getFD().sync();
    }

    @Override
    public synchronized void close() throws IOException {
        closed = true;
        files.close();
    }

    /** An open file goes on taking bytes after it has lost its name, and a checkpoint must not rest on those. */
    private boolean isStillThere(Commit commit) throws IOException {
        if (!Files.exists(path)) {
            return false;
        }
        BasicFileAttributes now = Files.readAttributes(path, BasicFileAttributes.class);
        return Objects.equals(now.fileKey(), fileKey) && now.size() >= commit.length();
    }

    /** Refuses what can be seen to be wrong before anything is created. */
    private static void checkPair(Path path, boolean replace) throws IOException {
        Path side = LockedFiles.sideOf(path);
        boolean exists = Files.exists(path);
        if (exists && !Files.isRegularFile(path)) {
            throw new IOException("it is not a regular file, so a job with checkpoints cannot resume it. Name one.");
        }

        if (!replace && !exists && Files.exists(side)) {
            throw new IOException("it is gone, but its side file %s is still there. %s".formatted(side, CURE));
        }
        if (!replace && exists && Files.size(path) > 0 && !Files.exists(side)) {
            throw new IOException(
                    "it exists, but has no side file %s to say which results it holds. Put that back, or move the file away."
                            .formatted(side));
        }
    }

    private void recover(byte[] header, ResultNumber checkpointed) throws IOException {
        RandomAccessFile rows = files.rows();
        Commit found = lastTrueCommit();
        if (found.length() > 0 && !startsWith(header)) {
            throw new IOException(
                    "its header is not the one that this job writes. Undo the change, or name another file.");
        }
        boolean behind = checkpointed.sequence() > 0
                && (found.last().epoch() < checkpointed.epoch()
                        || (found.last().epoch() == checkpointed.epoch()
                                && found.last().sequence() < checkpointed.sequence()));
        if (behind && rows.length() > length) {
            // What follows the commit could not be written again, and may be the only copy.
            throw new IOException("its side file %s is older than the job's checkpoint. %s"
                    .formatted(LockedFiles.sideOf(path), CURE));
        }
        committed = found;
        flushed.goBackTo(found);
        if (rows.length() > length) {
            LoggerFactory.getLogger(FileSink.class)
                    .warn(
                            "{} has {} bytes after its last committed row. They are cut off.",
                            path,
                            rows.length() - length);
            rows.setLength(length);
        }
        rows.seek(length);
        if (length == 0) {
            sync(); // From here on the file may have bytes, so the side file must have a commit.
            write(header);
            commit(ResultNumber.NONE);
            sync();
        }
    }

    /** A side file is small, and has a commit's mark unless it is still blank. */
    private static boolean couldBeASideFile(RandomAccessFile side) throws IOException {
        if (side.length() > 2048) {
            return false;
        }
        byte[] bytes = new byte[(int) side.length()];
        side.seek(0);
        side.readFully(bytes);
        return new String(bytes, StandardCharsets.ISO_8859_1).contains("TRCM")
                || Arrays.equals(bytes, new byte[bytes.length]);
    }

    /** Leaves the length and the checksum at the commit that it returns. */
    private Commit lastTrueCommit() throws IOException {
        Commit safe = synced.newest();
        Commit latest = flushed.newest();
        if (safe == null) {
            if (files.rows().length() > 0 || latest != null) {
                throw new IOException("its side file %s is damaged, so it is not known which results it holds. %s"
                        .formatted(LockedFiles.sideOf(path), CURE));
            }
            return Commit.EMPTY;
        }
        if (!readsUpTo(safe)) {
            throw new IOException(
                    "it no longer starts with the %d bytes that were written to it, so it was cut, changed or replaced. %s"
                            .formatted(safe.length(), CURE));
        }
        if (latest == null || latest.length() <= safe.length()) {
            return safe;
        }
        if (readsUpTo(latest)) {
            return latest;
        }
        LoggerFactory.getLogger(FileSink.class)
                .warn(
                        "{} has lost or changed rows that were not yet forced to disk, as after a loss of power. It is cut back to {} bytes, and they are written again.",
                        path,
                        safe.length());
        // A checksum cannot be wound back.
        checksum.reset();
        length = 0;
        readsUpTo(safe);
        return safe;
    }

    /** Reads on to the end of a commit, and says whether the file bears it out. */
    private boolean readsUpTo(Commit commit) throws IOException {
        byte[] block = new byte[1 << 16];
        files.rows().seek(length);
        while (length < commit.length()) {
            int read = files.rows().read(block, 0, (int) Math.min(block.length, commit.length() - length));
            if (read < 0) {
                return false;
            }
            checksum.update(block, 0, read);
            length += read;
        }
        return (int) checksum.getValue() == commit.checksum();
    }

    private boolean startsWith(byte[] header) throws IOException {
        byte[] start = new byte[(int) Math.min(header.length, length)];
        files.rows().seek(0);
        files.rows().readFully(start);
        return Arrays.equals(start, header);
    }
}
