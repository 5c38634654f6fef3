package dev.tailrace.flink;

/** Bounds the rows that wait in one subtask. */
final class Budget {
    private final String step;
    private final long limit;
    private long used;

    Budget(String step, long limit) {
        this.step = step;
        this.limit = limit;
    }

    /** Returns a copy to keep. */
    Frame keep(Frame frame, String awaited) {
        used += frame.bytes();
        if (used > limit) {
            throw new IllegalStateException(
                    "More than %,d bytes of rows wait in '%s' for %s. Make that come sooner, or raise backlogLimit."
                            .formatted(limit, step, awaited));
        }
        return frame.copy();
    }

    Frame free(Frame frame) {
        used -= frame.bytes();
        return frame;
    }
}
