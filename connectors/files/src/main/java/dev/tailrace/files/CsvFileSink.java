package dev.tailrace.files;

import dev.tailrace.core.io.ResultNumber;
import dev.tailrace.core.io.SequencedSink;
import dev.tailrace.core.io.SinkContext;

/** A {@link CsvSink} on a path, which can say what it holds. */
final class CsvFileSink extends CsvSink implements SequencedSink {
    CsvFileSink(SinkPlan plan) {
        super(plan);
    }

    @Override
    public ResultNumber last(SinkContext context) {
        return lastHeld();
    }
}
