package dev.tailrace.core.internal.plan;

import dev.tailrace.core.internal.state.Table;
import dev.tailrace.core.internal.words.WordBuffer;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.io.CompleteSink;
import dev.tailrace.core.row.Row;

/** Keeps an output's table, and sends all of it at each interval and at the end. */
final class SinkCompleteOperator extends Operator {
    private final CompleteSink sink;
    private final SinkSession session;
    private final OperatorContext context;
    private final long interval;
    private final SinkRows rows;

    /** One entry, from the first tick on: the time of the last sending, or else of that tick. */
    private final Table clock;

    private final WordBuffer noKey = Words.newBuffer();

    SinkCompleteOperator(CompleteSink sink, Shape stream, SinkSession session, OperatorContext context) {
        this.sink = sink;
        this.session = session;
        this.context = context;
        this.interval = sink.interval().toNanos();
        this.rows = new SinkRows(stream, stream.key(), context);
        this.clock = context.table("clock");
    }

    @Override
    public void open() throws Exception {
        sink.open(session);
    }

    @Override
    public void onRow(int input, Row row) {
        rows.apply(row);
    }

    @Override
    public void onTick() {
        long now = context.processingTime();
        int last = clock.find(noKey, 0);
        if (last == Table.NONE) {
            clock.set(clock.insert(noKey, 0, 1), 0, now);
        } else if (Math.floorDiv(now, interval) > Math.floorDiv(clock.get(last, 0), interval)) {
            clock.set(last, 0, now);
            send();
        }
    }

    @Override
    public void onFinish() {
        send();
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

    private void send() {
        session.awaitDurable();
        try {
            rows.sendTo(session, 1);
            sink.endOfTable(session);
            sink.endOfChange(session);
            sink.flush(session);
        } catch (Exception e) {
            throw SinkSession.unchecked(e);
        }
    }
}
