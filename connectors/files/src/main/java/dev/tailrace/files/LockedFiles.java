package dev.tailrace.files;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * An output file and its side file, open for one job alone. They are not channels, which an interrupt would close.
 *
 * <p>Both are locked. A process loses its lock when it closes any handle on the file, as one that reads its own output
 * does. The JVM still remembers that lock, so it turns away jobs in this process before they touch the side file, whose
 * lock turns away other processes.
 */
record LockedFiles(RandomAccessFile rows, RandomAccessFile side) implements Closeable {
    static Path sideOf(Path file) {
        return file.resolveSibling(file.getFileName() + ".commit");
    }

    /** Creates those that are missing, the side file last. */
    static LockedFiles open(Path file) throws IOException {
        RandomAccessFile rows = locked(file);
        try {
            return new LockedFiles(rows, locked(sideOf(file)));
        } catch (IOException | RuntimeException e) {
            try (rows) {
                throw e;
            }
        }
    }

    @Override
    public void close() throws IOException {
        try (rows) {
            side.close();
        }
    }

    private static RandomAccessFile locked(Path path) throws IOException {
        boolean isNew = !Files.exists(path);
        RandomAccessFile file = new RandomAccessFile(path.toFile(), "rw");
        try {
            if (!tryLock(file)) {
                throw new IOException("another job is writing it. Stop that job, or name another file.");
            }
            if (isNew) {
                forceFolderOf(path);
            }
            return file;
        } catch (IOException | RuntimeException e) {
            try (file) {
                throw e;
            }
        }
    }

    /** The locked byte lies past any data, because on Windows a lock keeps readers out. */
    private static boolean tryLock(RandomAccessFile file) throws IOException {
        try {
            return file.getChannel().tryLock(Long.MAX_VALUE - 1, 1, false) != null;
        } catch (OverlappingFileLockException e) {
            return false;
        }
    }

    private static void forceFolderOf(Path file) throws IOException {
        try (FileChannel folder =
                FileChannel.open(requireNonNull(file.toRealPath().getParent()))) {
            folder.force(true);
        } catch (AccessDeniedException e) {
            // Windows cannot open a folder, and keeps its entries safe by itself.
        }
    }
}
