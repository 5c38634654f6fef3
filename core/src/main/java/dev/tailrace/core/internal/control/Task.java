package dev.tailrace.core.internal.control;

import org.agrona.concurrent.Agent;

/** A duty cycle that comes to an end. {@link #onClose()} runs however it ends, and must not throw. */
public interface Task extends Agent {
    /** Does a bounded amount of work, and says how much. */
    @Override
    int doWork();

    boolean isDone();
}
