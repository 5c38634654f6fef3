package dev.tailrace.core.internal.plan;

import dev.tailrace.core.internal.row.Rows;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.io.OutputMode;
import dev.tailrace.core.io.Sink;
import dev.tailrace.core.row.Row;

/** Numbers the rows of an output and hands them to its sink. A template: see {@link Specializer}. */
final class SinkOperator extends Operator {
    private final Sink sink;
    private final SinkSession session;
    private final OperatorContext context;
    private final boolean takesUpdateBefore;
    private final boolean awaitsChangeEnd;
    private final boolean flushes;

    SinkOperator(Sink sink, SinkSession session, OperatorContext context, boolean awaitsChangeEnd, boolean flushes) {
        this.sink = sink;
        this.session = session;
        this.context = context;
        this.takesUpdateBefore = sink.mode() == OutputMode.RETRACT;
        this.awaitsChangeEnd = awaitsChangeEnd;
        this.flushes = flushes;
    }

    @Override
    public void open() throws Exception {
        sink.open(session);
    }

    @Override
    public void onRow(int input, Row row) throws Exception {
        if (Words.kindCode(row) == Rows.UPDATE_BEFORE && !takesUpdateBefore) {
            return; // Another consumer of the stream asked for it.
        }
        if (++session.sequence <= session.held) {
            return;
        }
        session.eventTime = Words.eventTime(row);
        sink.write(row, session);
        if (awaitsChangeEnd) {
            context.requestChangeEnd();
        }
        if (flushes) {
            context.requestFlush();
        }
    }

    @Override
    public void onChangeEnd() throws Exception {
        sink.endOfChange(session);
        if (flushes) {
            context.requestFlush();
        }
    }

    @Override
    public void flush() throws Exception {
        sink.flush(session);
    }

    @Override
    public void onBarrier() {
        session.save();
    }

    @Override
    public void close(boolean finished) throws Exception {
        session.finished = finished && session.sequence >= session.held;
        sink.close(session);
        if (finished && !session.finished) {
            throw new IllegalStateException(
                    "It holds results %d to %d, which the input no longer gives. Give the job the input that it had."
                            .formatted(session.sequence + 1, session.held));
        }
    }
}
