package dev.tailrace.files;

import dev.tailrace.core.io.ResultNumber;
import dev.tailrace.core.io.SequencedSink;
import dev.tailrace.core.io.SinkContext;

/** A {@link FileSink} on a path, which can say what it holds. */
final class SequencedFileSink extends FileSink implements SequencedSink {
    SequencedFileSink(SinkPlan plan) {
        super(plan);
    }

    @Override
    public ResultNumber last(SinkContext context) {
        return lastHeld();
    }
}
