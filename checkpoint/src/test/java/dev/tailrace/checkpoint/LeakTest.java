package dev.tailrace.checkpoint;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Jobs that have ended, in whatever way, leave nothing behind. {@code stress/run jobs} runs a thousand. */
@EnabledOnOs(OS.LINUX)
class LeakTest {
    private static final int JOBS = Integer.getInteger("tailrace.jobs", ShortJob.KINDS);
    private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(30);

    private record Held(long heapKiB, long metaspaceKiB, int classes, int threads, int handles, int mappedFiles) {
        static Held now() throws IOException {
            // The first collection queues the references that the second frees.
            System.gc();
            System.gc();
            return new Held(
                    ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() >> 10,
                    ManagementFactory.getMemoryPoolMXBeans().stream()
                                    .filter(pool -> pool.getName().equals("Metaspace"))
                                    .map(MemoryPoolMXBean::getUsage)
                                    .mapToLong(usage -> usage.getUsed())
                                    .sum()
                            >> 10,
                    ManagementFactory.getClassLoadingMXBean().getLoadedClassCount(),
                    ManagementFactory.getThreadMXBean().getThreadCount(),
                    openFiles().size(),
                    LeakTest.mappedFiles().size());
        }
    }

    @TempDir
    Path folder;

    @Test
    @Timeout(value = 20, unit = TimeUnit.MINUTES)
    void jobsThatHaveEndedHoldNothing() throws Exception {
        // One of each kind first loads the classes and starts the threads that the process keeps.
        run(0, ShortJob.KINDS);
        Held before = Held.now();
        run(ShortJob.KINDS, ShortJob.KINDS + JOBS);
        Held after = Held.now();
        System.out.printf("Before %d jobs: %s%nAfter them: %s%n", JOBS, before, after);

        assertThat(after.threads()).as("threads").isLessThanOrEqualTo(before.threads());
        assertThat(after.handles()).as("handles").isLessThanOrEqualTo(before.handles());
        assertThat(after.mappedFiles()).as("mapped files").isLessThanOrEqualTo(before.mappedFiles());
        // The JVM makes classes and profiles of its own as code gets hot, and the profiles are in metaspace.
        assertThat(after.classes() - before.classes()).as("classes").isLessThan(100);
        assertThat(after.metaspaceKiB() - before.metaspaceKiB()).as("metaspace").isLessThan(4096);
        assertThat(after.heapKiB() - before.heapKiB()).as("heap").isLessThan(1024);
    }

    private void run(int from, int to) throws Exception {
        for (int number = from; number < to; number++) {
            Path own = Files.createDirectory(folder.toRealPath().resolve("job-" + number));
            Queue<Thread> threads = new ConcurrentLinkedQueue<>();
            new ShortJob(number, own, task -> {
                        Thread thread = new Thread(task);
                        threads.add(thread);
                        return thread;
                    })
                    .run();
            awaitRelease(own, threads);
        }
    }

    /** Before any collection is asked for, which would close what a job forgot. Chronicle unmaps in the background. */
    private static void awaitRelease(Path own, Queue<Thread> threads) throws IOException {
        long start = System.nanoTime();
        List<String> left = leftBy(own, threads);
        while (!left.isEmpty() && System.nanoTime() - start < PATIENCE_NANOS) {
            LockSupport.parkNanos(500_000);
            left = leftBy(own, threads);
        }
        assertThat(left).as("what %s still holds", own.getFileName()).isEmpty();
    }

    private static List<String> leftBy(Path own, Queue<Thread> threads) throws IOException {
        return Stream.concat(
                        threads.stream().filter(Thread::isAlive).map(Thread::getName),
                        Stream.concat(openFiles().stream(), mappedFiles().stream())
                                .filter(file -> file.contains(own + "/")))
                .toList();
    }

    private static List<String> openFiles() throws IOException {
        List<String> files = new ArrayList<>();
        try (Stream<Path> handles = Files.list(Path.of("/proc/self/fd"))) {
            for (Path handle : handles.toList()) {
                try {
                    files.add(Files.readSymbolicLink(handle).toString());
                } catch (NoSuchFileException e) {
                    // It was closed after the listing.
                }
            }
        }
        return files;
    }

    private static List<String> mappedFiles() throws IOException {
        return Files.readAllLines(Path.of("/proc/self/maps")).stream()
                .filter(region -> region.contains("/"))
                .toList();
    }
}
