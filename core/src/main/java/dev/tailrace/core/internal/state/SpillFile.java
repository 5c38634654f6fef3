package dev.tailrace.core.internal.state;

import static dev.tailrace.core.internal.state.PagePool.PAGE_WORDS;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.zip.CRC32C;
import org.agrona.collections.IntArrayList;
import org.jspecify.annotations.Nullable;

/**
 * Slots on disk for one stage's cold pages, each with a checksum. The file lives no longer than the process.
 *
 * <p>Threading: confined to the stage's thread, except that another may {@link #read} with a buffer of its own.
 */
final class SpillFile {
    /** No slot. Slots count from 1. */
    static final int NONE = 0;

    private static final int PAGE_BYTES = PAGE_WORDS * 8;
    private static final int SLOT_BYTES = PAGE_BYTES + 8;

    /** What one thread needs to move a page. */
    static final class Buffer {
        final ByteBuffer bytes = ByteBuffer.allocateDirect(SLOT_BYTES).order(ByteOrder.nativeOrder());
        final LongBuffer words = bytes.asLongBuffer();
        final CRC32C crc = new CRC32C();

        long checksum() {
            crc.reset();
            crc.update(bytes.clear().limit(PAGE_BYTES));
            bytes.clear();
            return crc.getValue();
        }
    }

    final Buffer own = new Buffer();

    private final Path folder;
    private final IntArrayList free = new IntArrayList();
    private volatile @Nullable FileChannel file;
    private int slots;

    SpillFile(Path folder) {
        this.folder = folder;
    }

    /** Returns the slot that now holds the page. */
    int write(long[] page) {
        int slot = free.isEmpty() ? ++slots : free.removeAt(free.size() - 1);
        own.words.put(0, page).put(PAGE_WORDS, own.checksum());
        try {
            for (ByteBuffer bytes = own.bytes; bytes.hasRemaining(); ) {
                file().write(bytes, start(slot) + bytes.position());
            }
            return slot;
        } catch (IOException e) {
            throw new StateFailure(
                    "Its state cannot spill to %s: %s. Make room there, or raise stateBudget.".formatted(folder, e), e);
        }
    }

    void read(int slot, long[] page, Buffer buffer) {
        try {
            ByteBuffer bytes = buffer.bytes.clear();
            while (bytes.hasRemaining()) {
                if (file().read(bytes, start(slot) + bytes.position()) < 0) {
                    throw new IOException("the file has been cut");
                }
            }
            if (buffer.checksum() != buffer.words.get(PAGE_WORDS)) {
                throw new IOException("a page's checksum is wrong");
            }
            buffer.words.get(0, page);
        } catch (IOException e) {
            throw new StateFailure(
                    "Its spilled state in %s cannot be read: %s. Check the disk.".formatted(folder, e), e);
        }
    }

    void free(int slot) {
        free.addInt(slot);
    }

    void close() {
        FileChannel open = file;
        try {
            if (open != null) {
                open.close();
            }
        } catch (IOException e) {
            // Nothing in it is wanted any more.
        }
    }

    private static long start(int slot) {
        return (slot - 1L) * SLOT_BYTES;
    }

    private FileChannel file() throws IOException {
        FileChannel open = file;
        if (open == null) {
            open = FileChannel.open(
                    Files.createTempFile(Files.createDirectories(folder), "tailrace-", ".spill"),
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.DELETE_ON_CLOSE);
            file = open;
        }
        return open;
    }
}
