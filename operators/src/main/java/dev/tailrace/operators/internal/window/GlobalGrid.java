package dev.tailrace.operators.internal.window;

import dev.tailrace.core.internal.time.Times;

/** One window for all of time. */
public record GlobalGrid() implements Grid {
    @Override
    public long slice(long time, long origin) {
        return 0;
    }

    @Override
    public long start(long window, long origin) {
        return Times.START;
    }

    @Override
    public long end(long window, long origin) {
        return Times.END;
    }

    @Override
    public String toString() {
        return "the global window";
    }
}
