package dev.tailrace.checkpoint;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.internal.storage.LogReader;
import dev.tailrace.core.internal.storage.LogWriter;
import dev.tailrace.core.internal.storage.Storage;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Logs as Chronicle queues, one directory each. Thread-safe.
 *
 * <p>A queue is written by the one writer that creates it and is never opened by Chronicle again. So no write lock that
 * Chronicle left in it, whatever process id it holds, is ever waited for.
 */
final class ChronicleStorage implements Storage {
    private static final String DELETED = ".deleted";

    private final Path folder;
    private final @Nullable DirectoryLock lock;

    private ChronicleStorage(Path folder, @Nullable DirectoryLock lock) {
        this.folder = folder;
        this.lock = lock;
    }

    static Opener in(Path folder) {
        requireNonNull(folder, "directory");
        return forWriting -> forWriting ? forWriting(folder) : forReading(folder);
    }

    /** It needs no JVM flags, and is empty while the folder is missing. */
    static ChronicleStorage forReading(Path folder) {
        return new ChronicleStorage(folder, null);
    }

    static ChronicleStorage forWriting(Path folder) throws IOException {
        ChronicleSetup.prepare();
        Directories.checkLocal(folder);
        Directories.create(folder);
        DirectoryLock lock = DirectoryLock.take(folder);
        try {
            for (String name : Directories.names(folder)) {
                if (name.matches("[a-z]+-[0-9]+\\" + DELETED)) {
                    Directories.delete(folder.resolve(name));
                }
            }
        } catch (IOException | RuntimeException e) {
            lock.close();
            throw e;
        }
        return new ChronicleStorage(folder, lock);
    }

    @Override
    public List<String> list() throws IOException {
        if (Files.notExists(folder)) {
            return List.of();
        }
        return Directories.names(folder).stream()
                .filter(name -> name.indexOf('.') < 0)
                .toList();
    }

    @Override
    public LogWriter create(String name) throws IOException {
        delete(name);
        return QueueWriter.create(files(name));
    }

    @Override
    public LogReader open(String name) {
        return new QueueReader(files(name));
    }

    @Override
    public void force(String name) throws IOException {
        checkWritable();
        QueueFiles files = files(name);
        if (Files.exists(files.data())) {
            try (FileChannel channel = FileChannel.open(files.data(), StandardOpenOption.WRITE);
                    QueueReader reader = new QueueReader(files)) {
                channel.force(true);
                if (files.isUnforced() && reader.hasHeader()) {
                    files.forceNames();
                }
            }
        }
    }

    @Override
    public void rename(String from, String to) throws IOException {
        delete(to);
        Files.move(folder.resolve(from), folder.resolve(to), StandardCopyOption.ATOMIC_MOVE);
        Directories.force(folder);
    }

    /** The log loses its name first, so that no reader and no restart meets half of it. */
    @Override
    public void delete(String name) throws IOException {
        checkWritable();
        if (Files.exists(folder.resolve(name))) {
            Path doomed = folder.resolve(name + DELETED);
            Directories.delete(doomed);
            Files.move(folder.resolve(name), doomed, StandardCopyOption.ATOMIC_MOVE);
            Directories.delete(doomed);
        }
    }

    @Override
    public void close() throws IOException {
        if (lock != null) {
            lock.close();
        }
    }

    @Override
    public String toString() {
        return folder.toString();
    }

    QueueFiles files(String name) {
        return new QueueFiles(folder.resolve(name));
    }

    private void checkWritable() {
        if (lock == null) {
            throw new IllegalStateException(folder + " was opened for reading only.");
        }
    }
}
