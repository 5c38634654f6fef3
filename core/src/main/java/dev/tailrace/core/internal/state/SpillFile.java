package dev.tailrace.core.internal.state;

import static dev.tailrace.core.internal.state.PagePool.PAGE_WORDS;

import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.CRC32C;
import org.agrona.collections.IntArrayList;
import org.jspecify.annotations.Nullable;

/**
 * Slots on disk for one stage's cold pages, each with a checksum. The file lives no longer than the process.
 *
 * <p>Threading: the stage's thread uses it, and the checkpoint's may also read. It is not a channel, which an interrupt of
 * either would close.
 */
final class SpillFile {
    /** No slot. Slots count from 1. */
    static final int NONE = 0;

    private static final int PAGE_BYTES = PAGE_WORDS * 8;
    private static final int SLOT_BYTES = PAGE_BYTES + 8;

    private final Path folder;
    private final IntArrayList free = new IntArrayList();
    private int slots;

    // Guarded by this.
    private final byte[] bytes = new byte[SLOT_BYTES];
    private final LongBuffer words =
            ByteBuffer.wrap(bytes).order(ByteOrder.nativeOrder()).asLongBuffer();
    private final CRC32C crc = new CRC32C();
    private @Nullable RandomAccessFile file;
    private @Nullable File toDelete;

    SpillFile(Path folder) {
        this.folder = folder;
    }

    /** Returns the slot that now holds the page. */
    synchronized int write(long[] page) {
        int slot = free.isEmpty() ? ++slots : free.removeAt(free.size() - 1);
        words.put(0, page).put(PAGE_WORDS, checksum());
        try {
            seek(slot).write(bytes);
            return slot;
        } catch (IOException e) {
            throw new StateFailure(
                    "Its state cannot spill to %s: %s. Make room there, or raise stateBudget.".formatted(folder, e), e);
        }
    }

    synchronized void read(int slot, long[] page) {
        try {
            seek(slot).readFully(bytes);
            if (checksum() != words.get(PAGE_WORDS)) {
                throw new IOException("a page's checksum is wrong");
            }
            words.get(0, page);
        } catch (IOException e) {
            throw new StateFailure(
                    "Its spilled state in %s cannot be read: %s. Check the disk.".formatted(folder, e), e);
        }
    }

    void free(int slot) {
        free.addInt(slot);
    }

    synchronized void close() {
        try {
            if (file != null) {
                file.close();
            }
            if (toDelete != null) {
                Files.deleteIfExists(toDelete.toPath());
            }
        } catch (IOException e) {
            // Nothing in it is wanted any more.
        }
    }

    private long checksum() {
        crc.reset();
        crc.update(bytes, 0, PAGE_BYTES);
        return crc.getValue();
    }

    private RandomAccessFile seek(int slot) throws IOException {
        if (file == null) {
            File name = Files.createTempFile(Files.createDirectories(folder), "tailrace-", ".spill")
                    .toFile();
            file = new RandomAccessFile(name, "rw");
            // Where an open file can lose its name, not even a kill leaves it behind.
            toDelete = name.delete() ? null : name;
        }
        file.seek((slot - 1L) * SLOT_BYTES);
        return file;
    }
}
