package dev.tailrace.operators.internal.rolling;

import dev.tailrace.core.internal.plan.OperatorContext;
import dev.tailrace.core.internal.plan.Receiver;
import dev.tailrace.core.internal.row.Rows;
import dev.tailrace.core.internal.state.Table;
import dev.tailrace.core.internal.state.Timers;
import dev.tailrace.core.internal.time.Times;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.internal.aggregate.Accumulator;
import dev.tailrace.operators.internal.aggregate.Group;
import dev.tailrace.operators.internal.expr.Registers;
import dev.tailrace.operators.internal.ordered.ColumnCopy;
import dev.tailrace.operators.internal.ordered.Ordering;
import dev.tailrace.operators.internal.ordered.RowList;
import dev.tailrace.operators.internal.ordered.Step;
import dev.tailrace.operators.internal.steps.Groups;

/** Runs a {@link RollingSpec}: moves a key's frame and series on by each row, and frees them when the key goes quiet. */
final class RollingStep implements Step {
    // In a head, after the words of its frame: the time of the key's latest row, and the state of its series.
    private static final int LATEST = Frames.WORDS;
    private static final int SERIES = LATEST + 1;

    private final Extent extent;
    private final long memory;

    /** How long a key can be quiet before there is something to free. */
    private final long patience;

    private final Frames frames;
    private final Groups groups;
    private final Table table;
    private final Timers timers;
    private final Accumulator series;
    private final Group seriesGroup;
    private final Receiver next;
    private final Row frameValues;
    private final Row seriesValues;
    private final Row result;
    private final ColumnCopy inputColumns;
    private final ColumnCopy frameColumns;
    private final ColumnCopy seriesColumns;

    RollingStep(RollingSpec spec, OperatorContext context) {
        extent = spec.extent();
        memory = spec.memory();
        patience = Math.min(memory, extent.nanos());
        int words = 1 + spec.series().stateWords();
        frames = spec.merges() ? new MergedFrames(spec, context, words) : new Frames(spec, context, words);
        groups = frames.groups;
        table = frames.table;
        timers = table.timers();
        series = spec.series().accumulator();
        seriesGroup = Group.open(context, spec.pacing().key(), spec.series());
        next = context.output(0);
        Schema output = spec.result().schema();
        frameValues = Rows.blank(spec.framed().output());
        seriesValues = Rows.blank(spec.series().output());
        result = Rows.blank(output);
        inputColumns = new ColumnCopy(spec.pacing().input().schema(), output);
        frameColumns = new ColumnCopy(spec.framed().output(), output);
        seriesColumns = new ColumnCopy(spec.series().output(), output);
    }

    @Override
    public Row key() {
        return groups.key;
    }

    @Override
    public void accept(Row row, long time) {
        int head = advance(time);
        frames.add(head, row, table.get(head, LATEST));
        frames.write(head, frameValues);
        emit(head, row);
    }

    @Override
    public void acceptPeers(RowList peers, long time) {
        if (!extent.peers()) {
            Step.super.acceptPeers(peers, time);
            return;
        }
        int head = advance(time);
        for (int i = 0; i < peers.size(); i++) {
            frames.add(head, peers.get(i), time);
        }
        frames.write(head, frameValues);
        for (int i = 0; i < peers.size(); i++) {
            emit(head, peers.get(i));
        }
    }

    @Override
    public void reached(long time) {
        for (int head; (head = Ordering.firstPassed(timers, time)) != Table.NONE; ) {
            groups.select(head);
            long latest = table.get(head, LATEST);
            if (time == Times.END || outlived(latest, memory, time)) {
                remove(head);
            } else if (outlived(latest, patience, time)) {
                frames.trim(head, 0, Times.START);
                timers.cancel(head);
                watch(head, latest, memory);
            } else {
                timers.set(head, Times.plus(latest, patience));
            }
        }
    }

    /** Returns the key's head, with room in its frame for a row at this time. */
    private int advance(long time) {
        int head = groups.find(Frames.HEAD);
        if (head != Table.NONE && outlived(table.get(head, LATEST), memory, time)) {
            remove(head);
            head = Table.NONE;
        }
        long latest = time;
        if (head == Table.NONE) {
            head = groups.open(frames.accumulator);
            series.open(table.edit(head), seriesAt(head));
        } else {
            latest = Math.max(time, table.get(head, LATEST));
        }
        table.set(head, LATEST, latest);
        watch(head, latest, patience);
        frames.trim(head, extent.rows() - 1, extent.isRange() ? Times.minus(latest, extent.nanos()) : Times.START);
        return head;
    }

    private void emit(int head, Row row) {
        Registers registers = frames.registers;
        registers.reset();
        Words.copy(groups.key, seriesGroup.key);
        series.add(table.edit(head), seriesAt(head), row, registers, seriesGroup);
        Words.dropTail(seriesValues);
        series.write(table.read(head), seriesAt(head), registers, seriesGroup, seriesValues);

        Words.dropTail(result);
        inputColumns.copy(row, result);
        frameColumns.copy(frameValues, result);
        seriesColumns.copy(seriesValues, result);
        Words.setEventTime(result, Words.eventTime(row));
        next.onRow(result);
    }

    private void remove(int head) {
        Words.copy(groups.key, seriesGroup.key);
        series.clear(table.read(head), seriesAt(head), seriesGroup);
        frames.remove(head);
    }

    /** Sees that the head's timer is no later than a span after the latest row. An earlier one catches up when it fires. */
    private void watch(int head, long latest, long span) {
        long due = Times.plus(latest, span);
        if (span != Times.END && (!timers.isSet(head) || timers.time(head) > due)) {
            timers.set(head, due);
        }
    }

    private int seriesAt(int head) {
        return Table.valueAt(head, groups.key) + SERIES;
    }

    private static boolean outlived(long latest, long span, long time) {
        return span != Times.END && time > Times.plus(latest, span);
    }
}
