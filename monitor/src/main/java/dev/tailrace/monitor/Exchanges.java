package dev.tailrace.monitor;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/**
 * Runs the server's exchanges on a few threads, and hangs up on clients that hold one for too long.
 *
 * <p>The JDK's server reads a request and writes its answer with blocking calls, and its own time limits are system
 * properties, which are not a library's to set. But interrupting a thread closes the channel that it is blocked on.
 */
final class Exchanges implements Executor {
    static final int THREADS = 8;

    /** The server hangs up on any more. */
    private static final int MOST_WAITING = 256;

    private static final Duration PATIENCE = Duration.ofSeconds(10);
    private static final Duration PATIENCE_WHILE_OTHERS_WAIT = Duration.ofMillis(500);

    private final ThreadPoolExecutor pool;
    private final Map<Thread, Long> startNanos = new HashMap<>();

    Exchanges(ThreadFactory threads) {
        pool = new ThreadPoolExecutor(
                THREADS, THREADS, 30, TimeUnit.SECONDS, new LinkedBlockingQueue<>(MOST_WAITING), threads);
        pool.allowCoreThreadTimeOut(true);
    }

    @Override
    public void execute(Runnable exchange) {
        pool.execute(() -> {
            began();
            try {
                exchange.run();
            } finally {
                ended();
            }
        });
    }

    synchronized void hangUpOnSlowClients() {
        long patience = (pool.getQueue().isEmpty() ? PATIENCE : PATIENCE_WHILE_OTHERS_WAIT).toNanos();
        long now = System.nanoTime();
        startNanos.forEach((thread, start) -> {
            if (now - start > patience) {
                thread.interrupt();
            }
        });
    }

    void stop() {
        pool.shutdownNow();
    }

    private synchronized void began() {
        startNanos.put(Thread.currentThread(), System.nanoTime());
    }

    private synchronized void ended() {
        startNanos.remove(Thread.currentThread());
    }
}
