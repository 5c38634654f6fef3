package dev.tailrace.core.internal.plan;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.internal.row.Rows;
import dev.tailrace.core.internal.state.StoredRows;
import dev.tailrace.core.internal.state.Table;
import dev.tailrace.core.internal.time.Times;
import dev.tailrace.core.internal.words.WordBuffer;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.io.OutputMode;
import dev.tailrace.core.io.ResultBatch;
import dev.tailrace.core.io.ResultNumber;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.Schema;
import java.time.Duration;
import java.util.Objects;

/**
 * Holds an output's rows in state until they make a batch. Only counts, ticks and the end decide where a batch ends, so a
 * replay makes the same batches.
 *
 * <p>Rows are numbered as they leave, not as they come. Those that wait while a restart opens a new epoch thus leave in the
 * new one, and never under an id that had other rows.
 */
final class SinkBatchOperator extends Operator {
    private static final int KIND = 0;
    private static final int ARRIVAL = 1;
    private static final int OWN_WORDS = 2;

    private final SinkBatching batching;
    private final SinkSession session;
    private final OperatorContext context;

    /** The rows that wait, with sub-keys from 0. */
    private final Table waiting;

    private final WordBuffer noKey = Words.newBuffer();
    private final Row loaded;
    private final View batch = new View();

    /** How many of the last rows belong to the open change. */
    private int inChange;

    SinkBatchOperator(SinkBatching batching, SinkSession session, OperatorContext context) {
        this.batching = batching;
        this.session = session;
        this.context = context;
        this.waiting = context.table("waiting");
        this.loaded = Rows.blank(session.schema());
    }

    @Override
    public void onRow(int input, Row row) {
        if (Words.kindCode(row) == Rows.UPDATE_BEFORE && batching.mode() != OutputMode.RETRACT) {
            return;
        }
        if (inChange == batching.limit()) {
            throw new IllegalStateException(
                    "One change has more than %d rows, the most that a batch can hold. Use a sink that takes single rows."
                            .formatted(batching.limit()));
        }
        inChange++;
        store(size(), row, context.processingTime());
        context.requestChangeEnd();
    }

    @Override
    public void onChangeEnd() throws Exception {
        int earlier = size() - inChange;
        inChange = 0;
        if (size() > batching.rows()) {
            handOver(earlier);
        }
        if (size() >= batching.rows()) {
            handOver(size());
        }
    }

    @Override
    public void onTick() {
        Duration interval = requireNonNull(batching.interval());
        if (size() > 0 && Times.plus(arrival(0), interval.toNanos()) <= context.processingTime()) {
            handOverAll();
        }
    }

    @Override
    public void onFinish() {
        handOverAll();
    }

    @Override
    public void onBarrier() {
        session.save();
    }

    /** With no checkpoint to hold them, the rows of whole changes leave now, unless it was the handler that failed. */
    @Override
    public void close(boolean finished) throws Exception {
        if (!session.restorable && batch.size == 0) {
            handOver(size() - inChange);
        }
    }

    private void handOverAll() {
        try {
            handOver(size());
        } catch (Exception e) {
            throw SinkSession.unchecked(e);
        }
    }

    private void handOver(int count) throws Exception {
        if (count == 0) {
            return;
        }
        session.awaitDurable();
        batch.size = count;
        batching.handler().accept(batch);
        session.recallLoan();
        batch.size = 0;
        session.sequence += count;

        int end = size();
        for (int index = 0; index < end; index++) {
            if (index >= count) {
                store(index - count, load(index), arrival(index));
            }
            waiting.remove(waiting.find(noKey, index));
        }
    }

    private int size() {
        return (int) waiting.size();
    }

    private long arrival(int index) {
        return waiting.get(waiting.find(noKey, index), ARRIVAL);
    }

    private void store(int index, Row row, long arrival) {
        int entry = StoredRows.insert(waiting, noKey, index, OWN_WORDS, row);
        waiting.set(entry, KIND, Words.kindCode(row));
        waiting.set(entry, ARRIVAL, arrival);
    }

    private Row load(int index) {
        int entry = waiting.find(noKey, index);
        StoredRows.load(waiting, entry, OWN_WORDS, loaded);
        Words.setKindCode(loaded, (int) waiting.get(entry, KIND));
        return loaded;
    }

    private final class View implements ResultBatch {
        /** Zero unless the handler is running, or has failed. */
        int size;

        @Override
        public String output() {
            return session.output();
        }

        @Override
        public Schema schema() {
            return session.schema();
        }

        @Override
        public ResultNumber id() {
            checkValid();
            return new ResultNumber(session.epoch(), session.sequence + 1);
        }

        @Override
        public int size() {
            checkValid();
            return size;
        }

        @Override
        public Row row(int index) {
            return session.lend(load(Objects.checkIndex(index, size())));
        }

        @Override
        public boolean recovering() {
            return session.recovering();
        }

        private void checkValid() {
            if (size == 0) {
                throw new IllegalStateException(
                        "This batch was valid only during the call that it was handed to. Keep copies of its rows instead.");
            }
        }
    }
}
