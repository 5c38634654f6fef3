package dev.tailrace.files;

import java.util.concurrent.atomic.LongAdder;

/** What one decoder has left out or rounded. Its format keeps the sum over all of its decoders. */
final class Tally {
    /** A decoder that has one. */
    interface Keeper {
        Tally tally();
    }

    private final LongAdder allLeftOut;
    private final LongAdder allRounded;
    private long leftOut;
    private long rounded;

    Tally(LongAdder allLeftOut, LongAdder allRounded) {
        this.allLeftOut = allLeftOut;
        this.allRounded = allRounded;
    }

    void countLeftOut() {
        leftOut++;
        allLeftOut.increment();
    }

    void countRounded(int values) {
        if (values > 0) {
            rounded += values;
            allRounded.add(values);
        }
    }

    /** Returns the count since the last call. */
    long takeLeftOut() {
        long taken = leftOut;
        leftOut = 0;
        return taken;
    }

    /** Returns the count since the last call. */
    long takeRounded() {
        long taken = rounded;
        rounded = 0;
        return taken;
    }
}
