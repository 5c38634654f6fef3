package dev.tailrace.core.internal.plan;

import dev.tailrace.core.internal.row.Rows;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.Row;
import org.jspecify.annotations.Nullable;

/** Passes an output's changes to a {@link SinkMirror}, and keeps their table for a restore to start it from. */
final class SinkMirrorOperator extends Operator {
    private final SinkMirror sink;
    private final SinkSession session;
    private final OperatorContext context;

    /** Null in a job that is never restored. */
    private final @Nullable SinkRows rows;

    SinkMirrorOperator(SinkMirror sink, Shape stream, SinkSession session, OperatorContext context) {
        this.sink = sink;
        this.session = session;
        this.context = context;
        this.rows = session.restorable ? new SinkRows(stream, sink.keyOf(stream), context) : null;
    }

    @Override
    public void open() throws Exception {
        sink.open(session);
        if (rows != null) {
            rows.sendTo(session, 0);
        }
        sink.endOfChange(session);
    }

    @Override
    public void onRow(int input, Row row) throws Exception {
        if (Words.kindCode(row) == Rows.UPDATE_BEFORE) {
            return;
        }
        if (rows != null) {
            rows.apply(row);
        }
        session.sequence++;
        sink.write(row, session);
        context.requestChangeEnd();
    }

    @Override
    public void onChangeEnd() throws Exception {
        sink.endOfChange(session);
    }

    @Override
    public void onBarrier() {
        session.save();
    }

    @Override
    public void close(boolean finished) throws Exception {
        session.finished = finished;
        sink.close(session);
    }
}
