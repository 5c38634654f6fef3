package dev.tailrace.core.internal.control;

import org.agrona.concurrent.IdleStrategy;

/** One thread's way to wait for another. */
public interface Waiter {
    /**
     * Pauses if the caller did no work, for longer each time.
     *
     * @throws Abort if there is no longer any point in waiting
     */
    void idle(int work);

    /** Waits until the job fails. */
    static Waiter of(Control control, IdleStrategy strategy) {
        return work -> {
            control.abortIfFailed();
            strategy.idle(work);
        };
    }
}
