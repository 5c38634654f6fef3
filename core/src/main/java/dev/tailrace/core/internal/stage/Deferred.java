package dev.tailrace.core.internal.stage;

import dev.tailrace.core.internal.plan.OperatorSpec;

/** What an operator that {@linkplain OperatorSpec#settlesAtChangeEnd settles at the end of a change} has yet to be told. */
final class Deferred {
    static final int TICK = 1;
    static final int WATERMARK = 2;
    static final int FINISH = 4;
    static final int IDLE = 8;

    private int events;

    void add(int event) {
        events |= event;
    }

    /** Forgets the event, and returns whether it was waiting. */
    boolean take(int event) {
        boolean waiting = (events & event) != 0;
        events &= ~event;
        return waiting;
    }
}
