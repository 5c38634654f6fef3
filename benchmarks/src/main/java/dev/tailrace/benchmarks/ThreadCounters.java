package dev.tailrace.benchmarks;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * What happened to the thread that made this, between the last two calls of {@link #read}, which allocates nothing. Page faults and
 * waits for a core are known only on Linux, and are 0 elsewhere.
 */
final class ThreadCounters implements AutoCloseable {
    // Fields of the files, counted from 0 after the thread's name.
    private static final int RUN_DELAY = 1;
    private static final int MINOR_FAULTS = 8;
    private static final int MAJOR_FAULTS = 10;

    private static final class Change {
        long total;
        long latest;

        void to(long now) {
            latest = now - total;
            total = now;
        }
    }

    private final ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    private final GarbageCollectorMXBean[] collectors =
            ManagementFactory.getGarbageCollectorMXBeans().toArray(GarbageCollectorMXBean[]::new);
    private final @Nullable RandomAccessFile schedstat = open("schedstat");
    private final @Nullable RandomAccessFile stat = open("stat");
    private final byte[] text = new byte[1024];
    private final Change collections = new Change();
    private final Change withoutCore = new Change();
    private final Change notRunning = new Change();
    private final Change faults = new Change();

    void read() {
        long count = 0;
        for (GarbageCollectorMXBean collector : collectors) {
            count += collector.getCollectionCount();
        }
        collections.to(count);
        notRunning.to(System.nanoTime() - threads.getCurrentThreadCpuTime());
        withoutCore.to(field(load(schedstat), RUN_DELAY));
        int length = load(stat);
        faults.to(field(length, MINOR_FAULTS) + field(length, MAJOR_FAULTS));
    }

    long collections() {
        return collections.latest;
    }

    long nanosWithoutCore() {
        return withoutCore.latest;
    }

    long nanosNotRunning() {
        return notRunning.latest;
    }

    long pageFaults() {
        return faults.latest;
    }

    @Override
    public void close() {
        try {
            if (schedstat != null) {
                schedstat.close();
            }
            if (stat != null) {
                stat.close();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private int load(@Nullable RandomAccessFile file) {
        if (file == null) {
            return 0;
        }
        try {
            file.seek(0);
            return file.read(text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private long field(int length, int wanted) {
        int at = length;
        while (at > 0 && text[at - 1] != ')') { // The name is in brackets, and may hold anything.
            at--;
        }
        long value = 0;
        for (int field = 0; at < length && field <= wanted; at++) {
            if (text[at] == ' ') {
                field++;
            } else if (field == wanted) {
                value = value * 10 + text[at] - '0';
            }
        }
        return value;
    }

    private static @Nullable RandomAccessFile open(String name) {
        Path file = Path.of("/proc/thread-self", name);
        try {
            return Files.isReadable(file) ? new RandomAccessFile(file.toFile(), "r") : null;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
