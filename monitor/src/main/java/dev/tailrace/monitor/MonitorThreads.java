package dev.tailrace.monitor;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicInteger;

/** Makes named daemon threads, and can wait for them to end. */
final class MonitorThreads implements ThreadFactory {
    private static final long PATIENCE_MILLIS = 5_000;

    private final ThreadFactory factory;
    private final List<Thread> made = new CopyOnWriteArrayList<>();
    private final AtomicInteger count = new AtomicInteger();

    MonitorThreads(ThreadFactory factory) {
        this.factory = factory;
    }

    @Override
    public Thread newThread(Runnable work) {
        Thread thread = factory.newThread(work);
        thread.setName("tailrace-monitor-" + count.incrementAndGet());
        thread.setDaemon(true);
        made.removeIf(old -> old.getState() == Thread.State.TERMINATED);
        made.add(thread);
        return thread;
    }

    void join() {
        try {
            for (Thread thread : made) {
                thread.join(PATIENCE_MILLIS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
