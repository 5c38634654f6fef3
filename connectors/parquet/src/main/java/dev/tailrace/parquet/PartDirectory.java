package dev.tailrace.parquet;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.tailrace.core.io.ResultNumber;
import dev.tailrace.core.row.Schema;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A directory of parts, held by one writer. Their names say which results they hold, so a rename commits both at once. */
final class PartDirectory implements Closeable {
    private static final Pattern PART = Pattern.compile("part-([0-9]{6,18})-[0-9]{18}-([0-9]{18})\\.parquet");
    private static final Pattern DRAFT = Pattern.compile("\\.part-[-0-9a-f]{36}\\.draft");

    private final Path directory;
    private final @Nullable FileChannel lock;

    PartDirectory(Path directory) throws IOException {
        this.directory = Files.createDirectories(directory);
        lock = isLocal(directory) ? lock(directory) : null;
    }

    static boolean isLocal(Path path) {
        return path.getFileSystem().equals(FileSystems.getDefault());
    }

    /** Deletes the drafts that a crash has left, and returns the number of the last result in a part. */
    ResultNumber recover() throws IOException {
        List<ResultNumber> ends = new ArrayList<>(List.of(ResultNumber.NONE));
        try (var files = Files.newDirectoryStream(directory)) {
            for (Path file : files) {
                String name = String.valueOf(file.getFileName());
                Matcher part = PART.matcher(name);
                if (part.matches()) {
                    ends.add(new ResultNumber(Long.parseLong(part.group(1)), Long.parseLong(part.group(2))));
                } else if (DRAFT.matcher(name).matches()) {
                    Files.delete(file);
                }
            }
        }
        // The last run may have died between a rename and the wait for it.
        DraftFile.forceDirectory(directory);
        return Collections.max(
                ends, Comparator.comparingLong(ResultNumber::epoch).thenComparingLong(ResultNumber::sequence));
    }

    DraftFile newDraft(Schema schema) throws IOException {
        return new DraftFile(directory.resolve(".part-" + UUID.randomUUID() + ".draft"), schema);
    }

    Path part(long epoch, long first, long last) {
        return directory.resolve(String.format(Locale.ROOT, "part-%06d-%018d-%018d.parquet", epoch, first, last));
    }

    @Override
    public void close() throws IOException {
        if (lock != null) {
            lock.close();
        }
    }

    private static FileChannel lock(Path directory) throws IOException {
        FileChannel channel = FileChannel.open(directory.resolve(".lock"), CREATE, WRITE);
        Exception cause = null;
        try {
            if (channel.tryLock() != null) {
                return channel;
            }
        } catch (OverlappingFileLockException | IOException e) {
            cause = e;
        }
        channel.close();
        throw new IOException(
                "Cannot lock %s: another sink may be writing to it. Give each its own directory.".formatted(directory),
                cause);
    }
}
