package dev.tailrace.operators.internal.process;

import dev.tailrace.core.internal.plan.KeySelector;
import dev.tailrace.core.internal.plan.OperatorContext;
import dev.tailrace.core.internal.state.StoredRows;
import dev.tailrace.core.internal.state.Table;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.RowBuilder;

/** Rows that wait for the watermark to pass them. Those of a key are numbered as they come, under a head entry. */
final class WaitingRows extends Agenda {
    private static final long HEAD = -1;
    // The words of a head.
    private static final int NEXT = 0;
    private static final int COUNT = 1;
    private static final int LATEST = 2;
    /** Before each row stands the number of its input. */
    private static final int OWN_WORDS = 1;

    private final KeySelector[] selectors;
    private final Handler[] handlers;
    private final RowBuilder[] rows;
    private final int firstLatePort;

    WaitingRows(ProcessSpec<?> spec, OperatorContext context, Row key, Handler[] handlers) {
        super(context, context.table("waiting", Table.Feature.TIMERS), key);
        context.resultsAwait(table, false);
        this.handlers = handlers;
        selectors = spec.keys().toArray(KeySelector[]::new);
        rows = spec.inputs().stream()
                .map(input -> input.shape().schema().newRow())
                .toArray(RowBuilder[]::new);
        firstLatePort = spec.latePort();
    }

    void add(int input, Row row) {
        long time = Words.eventTime(row);
        if (time < context.watermark()) {
            context.countLateRows(1);
            context.output(firstLatePort + input).onRow(row);
            return;
        }
        selectors[input].select(row, key);
        int head = table.find(key, HEAD);
        if (head == Table.NONE) {
            head = table.insert(key, HEAD, 3);
            table.set(head, LATEST, time);
        }
        long number = table.get(head, NEXT);
        table.set(head, NEXT, number + 1);
        table.set(head, COUNT, table.get(head, COUNT) + 1);
        table.set(head, LATEST, Math.max(time, table.get(head, LATEST)));
        int entry = StoredRows.insert(table, key, number, OWN_WORDS, row);
        table.set(entry, 0, input);
        timers.set(entry, time);
    }

    /** Whether the current key has a row waiting at this time or later. */
    boolean reach(long time) {
        int head = table.find(key, HEAD);
        return head != Table.NONE && table.get(head, LATEST) >= time;
    }

    @Override
    void fire(int entry, long time, int keyGroup) {
        int input = (int) table.get(entry, 0);
        RowBuilder row = rows[input];
        StoredRows.load(table, entry, OWN_WORDS, row);
        table.remove(entry);
        int head = table.find(key, HEAD);
        long left = table.get(head, COUNT) - 1;
        if (left == 0) {
            table.remove(head);
        } else {
            table.set(head, COUNT, left);
        }
        if (context.firing(time, keyGroup, key)) {
            Words.markComplete(row);
            handlers[input].handle(row);
            Words.markStale(row);
        }
    }
}
