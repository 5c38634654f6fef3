package dev.tailrace.files;

import dev.tailrace.core.io.ResultNumber;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * Two slots of a side file, drawn in {@code docs/csv.md}. A write goes over the older one, so a torn write leaves the
 * newer one whole.
 *
 * <p>Threading: one thread at a time for each pair; two pairs may share a file.
 */
final class CommitSlots {
    private static final int MAGIC = 0x5452434D; // TRCM
    private static final int VERSION = 1;
    private static final int CHECKED_BYTES = 36;
    private static final int SLOT_BYTES = CHECKED_BYTES + Integer.BYTES;
    /** A sector each, since a loss of power may spoil the whole of the one that is being written. */
    private static final int SLOT_SPACING = 512;

    private final RandomAccessFile file;
    private final int firstSlot;
    private final @Nullable Commit[] slots = new Commit[2];

    CommitSlots(RandomAccessFile file, Path path, int firstSlot) throws IOException {
        this.file = file;
        this.firstSlot = firstSlot;
        slots[0] = read(0, path);
        slots[1] = read(1, path);
    }

    /** Null if neither slot is whole. */
    @Nullable
    Commit newest() {
        return slots[1 - older()];
    }

    void add(Commit commit) throws IOException {
        write(older(), commit);
    }

    /** Withdraws every claim to more bytes than this one. */
    void goBackTo(Commit commit) throws IOException {
        for (int slot = 0; slot < slots.length; slot++) {
            if (length(slot) > commit.length()) {
                write(slot, commit);
            }
        }
    }

    private int older() {
        return length(0) <= length(1) ? 0 : 1;
    }

    private long length(int slot) {
        Commit commit = slots[slot];
        return commit == null ? -1 : commit.length();
    }

    private @Nullable Commit read(int slot, Path path) throws IOException {
        if (file.length() < offset(slot) + SLOT_BYTES) {
            return null;
        }
        ByteBuffer bytes = ByteBuffer.allocate(SLOT_BYTES);
        file.seek(offset(slot));
        file.readFully(bytes.array());
        if (bytes.getInt() != MAGIC || bytes.getInt(CHECKED_BYTES) != checksum(bytes.array())) {
            return null;
        }
        int version = bytes.getInt();
        if (version != VERSION) {
            throw new IOException("%s has format %d, and this Tailrace reads format %d. Use the version that wrote it."
                    .formatted(path, version, VERSION));
        }
        return new Commit(new ResultNumber(bytes.getLong(), bytes.getLong()), bytes.getLong(), bytes.getInt());
    }

    private void write(int slot, Commit commit) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(SLOT_BYTES)
                .putInt(MAGIC)
                .putInt(VERSION)
                .putLong(commit.last().epoch())
                .putLong(commit.last().sequence())
                .putLong(commit.length())
                .putInt(commit.checksum());
        bytes.putInt(checksum(bytes.array()));
        synchronized (file) {
            file.seek(offset(slot));
            file.write(bytes.array());
        }
        slots[slot] = commit;
    }

    private long offset(int slot) {
        return (long) (firstSlot + slot) * SLOT_SPACING;
    }

    private static int checksum(byte[] slot) {
        CRC32C crc = new CRC32C();
        crc.update(slot, 0, CHECKED_BYTES);
        return (int) crc.getValue();
    }
}
