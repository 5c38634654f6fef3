package dev.tailrace.benchmarks;

import com.sun.management.ThreadMXBean;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;

/** The clock, the whole JVM's allocation and collection counters, and the calling thread's allocation, at one moment. */
record Snapshot(long nanos, long allocatedBytes, long ownThreadBytes, long collections, long collectionMs) {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    private static final List<GarbageCollectorMXBean> COLLECTORS = ManagementFactory.getGarbageCollectorMXBeans();

    /** Collects the garbage first. */
    static long liveHeapBytes() {
        System.gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }

    static Snapshot take() {
        long collections = 0;
        long collectionMs = 0;
        for (GarbageCollectorMXBean collector : COLLECTORS) {
            collections += collector.getCollectionCount();
            collectionMs += collector.getCollectionTime();
        }
        return new Snapshot(
                System.nanoTime(),
                THREADS.getTotalThreadAllocatedBytes(),
                THREADS.getCurrentThreadAllocatedBytes(),
                collections,
                collectionMs);
    }
}
