package dev.tailrace.core.internal.stage;

import dev.tailrace.core.internal.control.Abort;
import dev.tailrace.core.internal.plan.Node;
import dev.tailrace.core.internal.plan.Operator;
import dev.tailrace.core.internal.plan.OperatorContext;
import dev.tailrace.core.internal.plan.OperatorSpec;
import dev.tailrace.core.internal.plan.Plan;
import dev.tailrace.core.internal.plan.Receiver;
import dev.tailrace.core.internal.plan.SinkSession;
import dev.tailrace.core.internal.state.StateFailure;
import dev.tailrace.core.internal.state.Table;
import dev.tailrace.core.internal.time.Times;
import dev.tailrace.core.io.SequencedSink;
import dev.tailrace.core.row.Row;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.invoke.MethodHandles;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Runs one operator in one stage: merges its watermarks, holds its state, and names it in failures. */
final class Host implements OperatorContext {
    private static final int MAX_ROW_TEXT = 500;
    private static final int UNTIMED = -1;

    final NodeCounters counters = new NodeCounters();
    final OperatorSpec spec;
    final NodeState state;
    final @Nullable Diverter diverter;

    private final Stage stage;
    private final Node node;
    private final String name;
    private final boolean wantsUpdateBefore;

    private final List<Receiver> outputs;
    private final Receiver[] timedOutputs;
    private final WatermarkMerger watermarks = new WatermarkMerger();
    private final int[] mergerInputs;
    private final Operator operator;
    /** Null unless the operator settles at the end of a change. */
    private final @Nullable Deferred deferred;

    /** The watermark that the operator has been told of. */
    private long watermark = Times.START;

    private long outputWatermark = Times.START;
    private boolean changeEndRequested;
    private boolean flushRequested;
    private boolean open;
    private final boolean exactlyOnce;
    private volatile @Nullable Throwable failureOfRow;

    Host(Stage stage, Plan plan, Node node, List<Receiver> outputs, @Nullable Diversions diversions) {
        this.stage = stage;
        this.node = node;
        this.name = plan.nameOf(node);
        this.spec = plan.spec(node);
        this.wantsUpdateBefore = plan.wantsUpdateBefore(node);
        this.state = new NodeState(stage.pages);
        this.deferred = spec.settlesAtChangeEnd() ? new Deferred() : null;
        SinkSession output = plan.session(node);
        this.exactlyOnce = output != null && output.sink() instanceof SequencedSink;
        this.outputs = outputs;
        timedOutputs = node.outputs().stream()
                .filter(port -> port.shape().timed())
                .map(port -> outputs.get(port.index()))
                .toArray(Receiver[]::new);
        mergerInputs = node.inputs().stream()
                .mapToInt(port -> port.shape().timed() ? watermarks.add() : UNTIMED)
                .toArray();
        outputs.stream().limit(1).forEach(main -> counters.rowsOut.add(main.rows));
        counters.holder = this::holder;
        operator = spec.create(this);
        diverter = diversions == null ? null : new Diverter(diversions, stage, this);
    }

    /** The way into one input of the operator. */
    Receiver link(int input) {
        Receiver link = node.specialize(
                MethodHandles.lookup(), Receiver.class, Link.class, this, operator, input, node instanceof Node.Output);
        counters.rowsIn.add(link.rows);
        return link;
    }

    void barrier(int barrier, int since) {
        for (int i = 0; i < counters.tables.size(); i++) {
            counters.tables.get(i).freeze(barrier, since);
        }
        state.watermark = watermarks.merged();
        state.outputWatermark = outputWatermark;
        state.lateRows = counters.lateRows.own();
        state.badRecords = counters.badRecords.own();
        state.skippedRows = counters.skippedRows.own();
        operator.onBarrier();
    }

    /** Takes up from its restored state, given how far its inputs had got. Returns how far its outputs had. */
    StreamTime resume(List<StreamTime> inputs) {
        for (int input = 0; input < mergerInputs.length; input++) {
            if (mergerInputs[input] != UNTIMED) {
                watermarks.restore(
                        mergerInputs[input],
                        inputs.get(input).watermark(),
                        inputs.get(input).idle());
            }
        }
        if (state.restored) {
            watermarks.restoreMerged(state.watermark);
            outputWatermark = state.outputWatermark;
        } else if (Arrays.stream(mergerInputs).anyMatch(input -> input != UNTIMED)) {
            watermarks.merge();
            outputWatermark = watermarks.merged();
        }
        watermark = watermarks.merged();
        counters.watermark.set(watermark);
        counters.skippedRows.set(state.skippedRows);
        counters.lateRows.set(state.lateRows);
        counters.badRecords.set(state.badRecords);
        return new StreamTime(outputWatermark, watermarks.allIdle());
    }

    /** Any thread may ask. */
    private int holder() {
        int holder = watermarks.holder();
        return holder == WatermarkMerger.NOBODY
                ? holder
                : IntStream.range(0, mergerInputs.length)
                        .filter(input -> mergerInputs[input] == holder)
                        .findFirst()
                        .orElseThrow();
    }

    long rowsEmitted() {
        return outputs.stream().mapToLong(output -> output.rows.own()).sum();
    }

    /** What the operator threw, if a row was to blame and leaving that row out would get past it. */
    @Nullable
    Throwable failureOfRow() {
        return failureOfRow;
    }

    /** Runs a row that is known to fail, for the results that it gives first. */
    void runExpectingFailure(int input, Row row) {
        try {
            operator.onRow(input, row);
        } catch (Abort e) {
            throw e;
        } catch (Exception | AssertionError | StackOverflowError expected) {
            // It has been reported as the reason for leaving the row out.
        }
    }

    void onWatermark(int input, long inputWatermark) {
        if (watermarks.advance(mergerInputs[input], inputWatermark) && !defers(Deferred.WATERMARK)) {
            fire();
        }
    }

    void onIdle(int input, boolean idle) {
        boolean wasIdle = watermarks.allIdle();
        if (watermarks.setIdle(mergerInputs[input], idle) && !defers(Deferred.WATERMARK)) {
            fire();
        }
        // Waking is passed on at once, since it holds time back. Going idle lets time run, so it follows the results.
        if (watermarks.allIdle() != wasIdle && (wasIdle || !defers(Deferred.IDLE))) {
            passIdle(!wasIdle);
        }
    }

    void open() {
        open = true;
        try {
            operator.open();
        } catch (Throwable e) {
            throw stage.control.fail("to open '" + name + "'", e);
        }
    }

    void tick() {
        if (!defers(Deferred.TICK)) {
            runTick();
        }
    }

    void finish() {
        if (!defers(Deferred.FINISH)) {
            runFinish();
        }
    }

    void endChange() {
        if (changeEndRequested) {
            changeEndRequested = false;
            try {
                counters.calls.add(1);
                operator.onChangeEnd();
                counters.calls.add(1);
            } catch (Throwable e) {
                throw firingFailure("the end of a change", e);
            }
        }
        if (deferred != null) {
            catchUp(deferred);
        }
    }

    void flush() {
        if (flushRequested) {
            flushRequested = false;
            try {
                counters.calls.add(1);
                operator.flush();
                counters.calls.add(1);
            } catch (Throwable e) {
                throw failure("a flush", e);
            }
        }
    }

    /** A failure here fails the job but does not throw, so that the other operators still close. */
    void close(boolean finished) {
        if (open) {
            open = false;
            try {
                operator.close(finished);
            } catch (Throwable e) {
                stage.control.fail("to close '" + name + "'", e);
            }
        }
    }

    Abort failure(Row row, Throwable cause) {
        if (cause instanceof Abort abort) {
            return abort;
        }
        blameData(cause);
        String text = row.toString();
        return failure("row " + (text.length() > MAX_ROW_TEXT ? text.substring(0, MAX_ROW_TEXT) + "..." : text), cause);
    }

    /** Notes a failure as one that the data caused, unless its surroundings did. Returns whether it did so. */
    private boolean blameData(Throwable cause) {
        boolean surroundings = cause instanceof StateFailure
                || cause instanceof OutOfMemoryError
                || cause instanceof IOException
                || cause instanceof UncheckedIOException;
        if (surroundings || exactlyOnce || stage.control.hasFailed()) {
            return false;
        }
        failureOfRow = cause;
        return true;
    }

    private Abort failure(String event, Throwable cause) {
        return stage.control.fail(
                "in '%s' on %s, at entry %d of the input log".formatted(name, event, stage.position), cause);
    }

    private Abort firingFailure(String event, Throwable cause) {
        if (node instanceof Node.Step && blameData(cause) && diverter != null) {
            diverter.firingFailed(cause);
        }
        return failure(event, cause);
    }

    /** Puts the event off until the end of the change, if the operator wants that, and says whether it did. */
    private boolean defers(int event) {
        if (deferred == null) {
            return false;
        }
        deferred.add(event);
        stage.changeOpen = true;
        return true;
    }

    private void catchUp(Deferred events) {
        if (events.take(Deferred.TICK)) {
            runTick();
        }
        if (events.take(Deferred.WATERMARK)) {
            fire();
        }
        if (events.take(Deferred.FINISH)) {
            runFinish();
        }
        if (events.take(Deferred.IDLE) && watermarks.allIdle()) {
            passIdle(true);
        }
    }

    private void runTick() {
        try {
            counters.calls.add(1);
            operator.onTick();
            counters.calls.add(1);
        } catch (Throwable e) {
            throw firingFailure("a clock tick", e);
        }
    }

    private void runFinish() {
        try {
            counters.calls.add(1);
            operator.onFinish();
            counters.calls.add(1);
        } catch (Throwable e) {
            throw firingFailure("the end of the input", e);
        }
    }

    private void passIdle(boolean idle) {
        for (Receiver output : timedOutputs) {
            output.onIdle(idle);
        }
    }

    private void fire() {
        watermark = watermarks.merged();
        counters.watermark.set(watermark);
        long passed;
        try {
            passed = operator.onWatermark(watermark);
        } catch (Throwable e) {
            throw firingFailure("a watermark", e);
        }
        if (passed > outputWatermark) {
            outputWatermark = passed;
            for (Receiver output : timedOutputs) {
                output.onWatermark(passed);
            }
        }
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public Receiver output(int port) {
        return outputs.get(port);
    }

    @Override
    public boolean wantsUpdateBefore() {
        return wantsUpdateBefore;
    }

    @Override
    public Table table(String tableName, Table.Feature... features) {
        Table table = counters.newTable(stage.pages, Set.of(features));
        state.tables.put(tableName, table);
        return table;
    }

    @Override
    public long watermark() {
        return watermark;
    }

    @Override
    public long processingTime() {
        return stage.now;
    }

    @Override
    public boolean firing(long time, int keyGroup, Row key) {
        stage.firing(time, keyGroup);
        return diverter == null || diverter.admitsFiring(time, key);
    }

    @Override
    public void requestChangeEnd() {
        changeEndRequested = true;
        stage.changeOpen = true;
    }

    @Override
    public void requestFlush() {
        flushRequested = true;
        stage.unflushed = true;
    }

    @Override
    public void countLateRows(long count) {
        counters.lateRows.add(count);
    }

    @Override
    public void countSkippedRow() {
        counters.skippedRows.add(1);
    }

    @Override
    public void resultsAwait(Table timed, boolean byClock) {
        (byClock ? counters.dueByClock : counters.dueByWatermark).add(timed.timers());
    }
}
