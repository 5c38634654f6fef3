package dev.tailrace.core.internal.control;

import dev.tailrace.core.job.Idling;

/** Runs one task on a thread of its own until it is done or the job fails. */
public final class TaskThread {
    private final Thread thread;
    private final Scheduler scheduler;
    private final Runnable afterwards;
    /** Made ahead, for a failure that is a full heap. */
    private final String where;

    private volatile boolean ended;

    /** The thread runs {@code afterwards} last of all. */
    public TaskThread(Task task, Control control, Scheduler scheduler, Idling idling, Runnable afterwards) {
        this.afterwards = afterwards;
        this.scheduler = scheduler;
        this.where = "in thread " + task.roleName();
        Waiter waiter = Waiter.of(control, scheduler.newIdleStrategy(idling));
        thread = scheduler.newThread(() -> run(task, control, waiter));
        thread.setName("tailrace-" + control.job() + "-" + task.roleName());
        control.register(thread);
    }

    /** A daemon does not keep the JVM alive. */
    public void start(boolean daemon) {
        thread.setDaemon(daemon);
        thread.start();
    }

    public String name() {
        return thread.getName();
    }

    public boolean hasEnded() {
        return ended;
    }

    public void interrupt() {
        if (!ended) {
            thread.interrupt();
        }
    }

    /** Waits for the thread itself to go, if its task has ended. */
    public void reap() {
        if (ended) {
            scheduler.reap(thread);
        }
    }

    private void run(Task task, Control control, Waiter waiter) {
        try {
            while (!task.isDone()) {
                waiter.idle(task.doWork());
            }
        } catch (Throwable e) {
            control.fail(where, e);
        } finally {
            // An interrupt was meant for the work, and must not spoil the closing of files.
            Thread.interrupted();
            close(task, control);
        }
    }

    private void close(Task task, Control control) {
        try {
            task.onClose();
        } catch (Throwable e) {
            control.fail(where, e);
        } finally {
            afterwards.run();
            ended = true;
        }
    }
}
