package dev.tailrace.checkpoint;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * The files of one log: a Chronicle queue whose clock stands still, so that it never rolls to a second file.
 *
 * @param directory the queue's own
 */
record QueueFiles(Path directory) {
    Path data() {
        return directory.resolve("19700101F.cq4");
    }

    /** Starts the directory, with the mark that {@link #isUnforced} looks for. */
    void create() throws IOException {
        Files.createDirectory(directory);
        Files.createFile(mark());
    }

    /** Whether the log has never been put on disk. Only then may a crash have left it without its file or its header. */
    boolean isUnforced() {
        String[] names = directory.toFile().list();
        return names != null && (names.length == 0 || Files.exists(mark()));
    }

    /** Follows the first force of the data. */
    void forceNames() throws IOException {
        Files.deleteIfExists(mark());
        Directories.force(directory);
        Directories.force(directory.resolve(".."));
    }

    private Path mark() {
        return directory.resolve("unforced");
    }
}
