package dev.tailrace.core.internal.plan;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.internal.control.Control;
import dev.tailrace.core.internal.settings.JobSettings;
import dev.tailrace.core.internal.time.Times;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.io.ResultNumber;
import dev.tailrace.core.io.Sink;
import dev.tailrace.core.io.SinkContext;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.Schema;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * The numbering of one output in one job, and what its sink can ask about it.
 *
 * <p>Threading: confined to the sink's stage, except that the starting thread sets it while that stage has no events, and
 * the checkpoint's thread reads what a barrier has saved.
 */
public final class SinkSession implements SinkContext {
    long sequence;
    /** The results up to this one are already in the sink. */
    long held;

    long eventTime = Times.START;
    boolean finished;

    /** Whether the job's state may be restored from a checkpoint, or be stored in one. */
    final boolean restorable;

    private final String output;
    private final Shape stream;
    private final Sink sink;
    private final boolean checkpointed;
    private final boolean lends;
    private @Nullable Row loan;
    private Runnable durability = () -> {};
    private @Nullable OperatorContext context;
    private long origin = new SplittableRandom().nextLong();
    private long epoch = 1;
    private long savedEpoch;
    private long savedSequence;
    private boolean resumed;
    private boolean recovering;

    SinkSession(String output, Shape stream, Sink sink, JobSettings options) {
        this.output = output;
        this.stream = stream;
        this.sink = sink;
        this.checkpointed = options.checkpoints().isPresent();
        this.restorable = checkpointed || options.replay().isPresent();
        this.lends = options.checksRowLifetimes();
    }

    /** For a sink that is called where only unchecked exceptions can pass. */
    static RuntimeException unchecked(Exception cause) {
        return cause instanceof RuntimeException thrown
                ? thrown
                : new IllegalStateException(Control.describe(cause), cause);
    }

    /** Sets what waits for the current entry of the input log to be on disk. */
    public void guardWith(Runnable awaitDurable) {
        durability = awaitDurable;
    }

    /** Comes before results that no row has caused, such as those of a tick. */
    void awaitDurable() {
        durability.run();
    }

    /** The row to show the sink. Where lifetimes are checked, it works only until the next loan or the recall. */
    Row lend(Row row) {
        if (!lends) {
            return row;
        }
        recallLoan();
        loan = Words.confine(row.copy());
        return loan;
    }

    void recallLoan() {
        if (loan != null) {
            Words.markStale(loan);
            loan = null;
        }
    }

    public Sink sink() {
        return sink;
    }

    /** Takes the origin that a checkpoint has for this output. */
    public void restoreOrigin(long saved) {
        origin = saved;
    }

    /** Goes on numbering after this result. */
    public void resume(ResultNumber last) {
        epoch = last.epoch();
        sequence = last.sequence();
        held = 0;
        resumed = true;
    }

    @Override
    public boolean resumed() {
        return resumed;
    }

    /** Numbers the results up to this one, and does not send them. */
    public void skipUpTo(long lastHeld) {
        held = lastHeld;
    }

    public void setRecovering(boolean isRecovering) {
        recovering = isRecovering;
    }

    /** The last result before the latest barrier. */
    public ResultNumber saved() {
        return new ResultNumber(savedEpoch, savedSequence);
    }

    void save() {
        savedEpoch = epoch;
        savedSequence = sequence;
    }

    void attach(OperatorContext operator) {
        context = operator;
    }

    @Override
    public String output() {
        return output;
    }

    @Override
    public Schema schema() {
        return stream.schema();
    }

    @Override
    public boolean updating() {
        return stream.updating();
    }

    @Override
    public List<String> key() {
        return Objects.requireNonNullElse(stream.key(), List.of());
    }

    @Override
    public boolean checkpointed() {
        return checkpointed;
    }

    @Override
    public long origin() {
        return origin;
    }

    @Override
    public long epoch() {
        return epoch;
    }

    @Override
    public long sequence() {
        return sequence;
    }

    @Override
    public boolean recovering() {
        return recovering;
    }

    @Override
    public long eventTime() {
        return stream.timed() ? eventTime : Times.START;
    }

    @Override
    public long watermark() {
        return requireNonNull(context).watermark();
    }

    @Override
    public void requestFlush() {
        requireNonNull(context).requestFlush();
    }

    @Override
    public boolean finished() {
        return finished;
    }
}
