package dev.tailrace.benchmarks;

import com.sun.management.ThreadMXBean;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;

/** The clock, the whole JVM's allocation and collection counters, and the calling thread's allocation, at one moment. */
record Snapshot(long nanos, long allocatedBytes, long ownThreadBytes, long collections, long collectionMs) {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    private static final MethodHandle TOTAL_ALLOCATED = findTotalAllocated();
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
                allocatedByAllThreads(),
                THREADS.getCurrentThreadAllocatedBytes(),
                collections,
                collectionMs);
    }

    private static long allocatedByAllThreads() {
        try {
            return (long) TOTAL_ALLOCATED.invokeExact(THREADS);
        } catch (Throwable e) {
            throw new IllegalStateException("The JVM did not give its allocation count.", e);
        }
    }

    /** The method came in an update of 17, so a later JDK that compiles for 17 does not know it. */
    private static MethodHandle findTotalAllocated() {
        try {
            return MethodHandles.publicLookup()
                    .findVirtual(ThreadMXBean.class, "getTotalThreadAllocatedBytes", MethodType.methodType(long.class));
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("This JDK cannot count what all threads allocate. Update it.", e);
        }
    }
}
