package dev.tailrace.checkpoint;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.internal.storage.DamagedLogException;
import dev.tailrace.core.internal.storage.LogReader;
import dev.tailrace.core.internal.storage.LogWriter;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.Files;
import org.jspecify.annotations.Nullable;

/**
 * Reads a queue's file with ordinary reads. Chronicle's tailer writes to the directory, waits on a broken header, maps
 * past the end of a cut file, and takes damage for the end of the queue; this does none of those.
 *
 * <pre>
 * | not ready: 1 bit | Chronicle's own: 1 bit | length: 30 bits | that many bytes | padding to 4 |  and so on
 * </pre>
 *
 * The first document is Chronicle's header. It holds the write position: where the last whole excerpt starts.
 */
final class QueueReader implements LogReader {
    private static final int NOT_READY = 1 << 31;
    private static final int META_DATA = 1 << 30;
    private static final int WRITE_POSITION_AT = 64;
    /** No excerpt starts this early. Chronicle points the write position here before its header is ready. */
    private static final int INDEX_BYTES = 64 << 10;

    private final QueueFiles files;
    private final String name;
    private @Nullable FileWindow window;
    private long position;
    /** The documents that start up to here were whole before the window read them. */
    private long written = -1;

    QueueReader(QueueFiles files) {
        this.files = files;
        this.name = String.valueOf(files.directory().getFileName());
    }

    @Override
    public int read(byte[] into) throws IOException {
        if (!hasHeader()) {
            return -1;
        }
        FileWindow file = requireNonNull(window);
        while (position <= written || hasMore(file)) {
            show(file, position, 4);
            int header = file.intAt(position);
            int length = header & (META_DATA - 1);
            if (header == 0 && isBlankToTheEnd(file)) {
                // A loss of power kept the write position and not the excerpts. An empty one tells of a torn tail.
                position = written + 4;
                return 0;
            }
            // The write position is the start of an excerpt, so a length that leaps it is wrong.
            boolean leaps = position < written && position + 4 + length > written;
            if (!isReady(header) || length > LogWriter.MAX_BYTES || leaps) {
                throw new DamagedLogException("%s has a broken excerpt header at byte %d".formatted(name, position));
            }
            long body = position + 4;
            show(file, body, length);
            position = (body + length + 3) & -4;
            if ((header & META_DATA) == 0) {
                file.copy(body, into, length);
                return length;
            }
        }
        return -1;
    }

    /** Whether Chronicle has finished starting the file. Throws if it once had, and that is lost. */
    boolean hasHeader() throws IOException {
        if (window != null) {
            return true;
        }
        // Asked first, because a live writer makes the header and then takes the mark away.
        boolean mayLackIt = files.isUnforced();
        try {
            FileWindow file = new FileWindow(files.data());
            window = file;
            if (file.showAfresh(0, WRITE_POSITION_AT + 8) && isReady(file.intAt(0))) {
                return true;
            }
            mayLackIt &= !file.show(0, WRITE_POSITION_AT + 8, 0) || file.longAt(WRITE_POSITION_AT) < INDEX_BYTES;
        } catch (FileNotFoundException e) {
            if (!mayLackIt || (Files.exists(files.data()) && !Files.isReadable(files.data()))) {
                throw new DamagedLogException("%s cannot be opened: %s".formatted(name, e.getMessage()), e);
            }
        }
        close();
        if (!mayLackIt) {
            throw new DamagedLogException(name + " has lost the start of its file");
        }
        return false;
    }

    @Override
    public void close() throws IOException {
        FileWindow open = window;
        window = null;
        if (open != null) {
            open.close();
        }
    }

    private boolean hasMore(FileWindow file) throws IOException {
        long first = writePosition(file);
        if (first >= position) {
            // A read is not atomic, and the lower of two is safe if one was torn.
            written = Math.min(first, writePosition(file));
            if (written >= position) {
                return true;
            }
        }
        // An excerpt is whole a moment before the write position says so, and its writer may die in that moment.
        if (!file.showAfresh(position, 4)) {
            throw cut();
        }
        return isReady(file.intAt(position));
    }

    private long writePosition(FileWindow file) throws IOException {
        if (!file.showAfresh(WRITE_POSITION_AT, 8)) {
            throw cut();
        }
        return file.longAt(WRITE_POSITION_AT);
    }

    private boolean isBlankToTheEnd(FileWindow file) throws IOException {
        // A page more, so that a last excerpt that lost only its header counts as damage.
        for (long at = position; at <= written + 4096; at += 4) {
            show(file, at, 4);
            if (file.intAt(at) != 0) {
                return false;
            }
        }
        return true;
    }

    private void show(FileWindow file, long at, int count) throws IOException {
        if (!file.show(at, count, written)) {
            throw cut();
        }
    }

    private DamagedLogException cut() {
        return new DamagedLogException(name + " is cut short");
    }

    private static boolean isReady(int header) {
        return header != 0 && (header & NOT_READY) == 0;
    }
}
