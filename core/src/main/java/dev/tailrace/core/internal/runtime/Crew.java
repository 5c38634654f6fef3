package dev.tailrace.core.internal.runtime;

import dev.tailrace.core.internal.control.Control;
import dev.tailrace.core.internal.control.Scheduler;
import dev.tailrace.core.internal.control.Task;
import dev.tailrace.core.internal.control.TaskThread;
import dev.tailrace.core.job.Idling;
import java.io.Closeable;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import org.agrona.concurrent.IdleStrategy;

/** The threads of one job. The job is done when the last has ended, and the thread that drives it from outside has left. */
final class Crew {
    /** How long threads get to notice a failure, and then how long to obey an interrupt. */
    private static final long GRACE_NANOS = 1_000_000_000;

    private final Control control;
    private final Scheduler scheduler;
    private final List<TaskThread> workers = new CopyOnWriteArrayList<>();
    private final List<TaskThread> sources = new CopyOnWriteArrayList<>();
    private final AtomicInteger active = new AtomicInteger(1);
    private volatile Closeable lastly = () -> {};
    private volatile boolean done;
    private volatile boolean woundUp;

    Crew(Control control, Scheduler scheduler) {
        this.control = control;
        this.scheduler = scheduler;
    }

    void spawn(Task task, Idling idling) {
        TaskThread thread = new TaskThread(task, control, scheduler, idling, this::leave);
        active.incrementAndGet();
        try {
            thread.start(false);
        } catch (RuntimeException | OutOfMemoryError e) {
            active.decrementAndGet();
            throw control.fail("to start a thread", e);
        }
        workers.add(thread);
    }

    /** A source may be blocked where no interrupt reaches, as on standard input, so it holds neither the job nor the JVM. */
    void spawnSource(TaskThread thread) {
        thread.start(true);
        sources.add(thread);
    }

    /** Sets what the last to leave closes. */
    void closeLastly(Closeable resource) {
        lastly = resource;
    }

    /** Called once by each thread of the crew, and once by the thread that started or owns the job. */
    void leave() {
        if (active.decrementAndGet() == 0) {
            try {
                lastly.close();
            } catch (Throwable e) {
                control.fail("to close its storage", e);
            } finally {
                done = true;
            }
        }
    }

    boolean isDone() {
        return done;
    }

    List<String> busy() {
        return workers.stream()
                .filter(thread -> !thread.hasEnded())
                .map(TaskThread::name)
                .toList();
    }

    /** Ends what is left of a job that is over, in bounded time. */
    void windUp() {
        if (woundUp) {
            return;
        }
        boolean interrupted = Thread.interrupted();
        if (!pauseUntil(() -> busy().isEmpty(), GRACE_NANOS)) {
            workers.forEach(TaskThread::interrupt);
            sources.forEach(TaskThread::interrupt);
        }
        pauseUntil(() -> busy().isEmpty() && sources.stream().allMatch(TaskThread::hasEnded), GRACE_NANOS);
        workers.forEach(TaskThread::reap);
        sources.forEach(TaskThread::reap);
        woundUp = true;
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    /** Pauses until the condition holds or the time runs out, and says which. Spinning here would take a stage's core. */
    boolean pauseUntil(BooleanSupplier condition, long nanos) {
        IdleStrategy pause = scheduler.newIdleStrategy(Idling.BACK_OFF);
        long start = scheduler.nanoTime();
        while (!condition.getAsBoolean()) {
            if (scheduler.nanoTime() - start >= nanos) {
                return false;
            }
            pause.idle(0);
        }
        return true;
    }
}
