package dev.tailrace.operators.internal.rolling;

import dev.tailrace.core.internal.plan.OperatorContext;
import dev.tailrace.core.internal.row.Rows;
import dev.tailrace.core.internal.state.StoredRows;
import dev.tailrace.core.internal.state.Table;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.Row;
import dev.tailrace.operators.internal.aggregate.Accumulator;
import dev.tailrace.operators.internal.expr.Registers;
import dev.tailrace.operators.internal.steps.Groups;
import dev.tailrace.operators.internal.steps.Scratch;

/**
 * The frame of each key: a queue of numbered rows, and a head entry with their aggregates. Every method acts on the selected
 * key. A row that leaves is retracted.
 */
class Frames {
    // A head's own words: the numbers of the oldest row and of the next, one for a subclass, and then the caller's.
    static final int OLDEST = 0;
    static final int NEXT = 1;
    static final int SPARE = 2;
    static final int WORDS = 3;

    static final long HEAD = -1;

    final Groups groups;
    final Table table;
    final Accumulator accumulator;
    final Registers registers;

    /** Before each row stands its time. */
    private final Table queue;

    private final boolean keepsRows;
    private final Row numbered;

    Frames(RollingSpec spec, OperatorContext context, int callersWords) {
        groups = new Groups(context, spec.pacing().key(), spec.framed(), WORDS + callersWords, Table.Feature.TIMERS);
        table = groups.table;
        accumulator = spec.framed().accumulator();
        registers = Scratch.registers(context);
        queue = context.table("frames");
        keepsRows = spec.keepsRows();
        numbered = Rows.blank(spec.pacing().input().schema());
    }

    final void add(int head, Row row, long time) {
        if (!keepsRows) {
            accumulate(head, row);
            return;
        }
        long number = table.get(head, NEXT);
        table.set(head, NEXT, number + 1);
        // Aggregates see the number as the event time, so first and last follow the frame's order, even among equal
        // rows.
        Words.copy(row, numbered);
        Words.setEventTime(numbered, number);
        queue.set(StoredRows.insert(queue, groups.key, number, 1, numbered), 0, time);
        accumulate(head, numbered);
    }

    /** Drops the oldest rows until no more than {@code most} are left, and none is earlier than {@code earliest}. */
    final void trim(int head, long most, long earliest) {
        long next = table.get(head, NEXT);
        for (long oldest = table.get(head, OLDEST); oldest < next; oldest++) {
            int entry = queue.find(groups.key, oldest);
            if (next - oldest <= most && queue.get(entry, 0) >= earliest) {
                return;
            }
            leave(head, oldest);
            queue.remove(entry);
            table.set(head, OLDEST, oldest + 1);
        }
    }

    /** Removes the key's head and its rows. */
    void remove(int head) {
        for (long number = table.get(head, OLDEST); number < table.get(head, NEXT); number++) {
            queue.remove(queue.find(groups.key, number));
        }
        groups.remove(head);
    }

    /** Takes the oldest row out of the aggregates. */
    void leave(int head, long number) {
        registers.reset();
        Row row = load(number);
        accumulator.retract(table.edit(head), groups.stateAt(head), row, registers, groups.selected);
    }

    void write(int head, Row output) {
        registers.reset();
        Words.dropTail(output);
        accumulator.write(table.read(head), groups.stateAt(head), registers, groups.selected, output);
    }

    final void accumulate(int group, Row row) {
        registers.reset();
        accumulator.add(table.edit(group), groups.stateAt(group), row, registers, groups.selected);
    }

    final Row load(long number) {
        StoredRows.load(queue, queue.find(groups.key, number), 1, numbered);
        return numbered;
    }
}
