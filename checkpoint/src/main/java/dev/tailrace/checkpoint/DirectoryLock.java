package dev.tailrace.checkpoint;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/**
 * Keeps every other writer out of a directory. The system frees it when its process dies, so it is never stale.
 *
 * <p>A process loses its POSIX lock on a file when it closes any channel to that file, so a second job in this JVM must
 * never open the file that matters. It is turned away at a gate: a shared lock on another file, which other processes may
 * share but which the JVM grants once, whatever the class loader.
 */
final class DirectoryLock implements Closeable {
    private final FileChannel gate;
    private final FileChannel lock;

    private DirectoryLock(FileChannel gate, FileChannel lock) {
        this.gate = gate;
        this.lock = lock;
    }

    static DirectoryLock take(Path directory) throws IOException {
        FileChannel gate = lock(directory, "gate.lock", true);
        try {
            return new DirectoryLock(gate, lock(directory, "writer.lock", false));
        } catch (IOException | RuntimeException e) {
            gate.close();
            throw e;
        }
    }

    @Override
    public void close() throws IOException {
        try (gate) {
            lock.close();
        }
    }

    private static FileChannel lock(Path directory, String name, boolean shared) throws IOException {
        FileChannel channel = FileChannel.open(
                directory.resolve(name), StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE);
        boolean held = false;
        try {
            held = channel.tryLock(0, Long.MAX_VALUE, shared) != null;
            if (!held) {
                throw inUse(directory, "another process");
            }
            return channel;
        } catch (OverlappingFileLockException e) {
            throw inUse(directory, "another job in this JVM");
        } finally {
            if (!held) {
                channel.close();
            }
        }
    }

    private static IOException inUse(Path directory, String holder) {
        return new IOException("%s is in use by %s. Stop that one, or give this job a directory of its own"
                .formatted(directory, holder));
    }
}
