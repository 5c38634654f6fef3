package dev.tailrace.operators.internal.rolling;

import dev.tailrace.core.internal.plan.OperatorContext;
import dev.tailrace.core.row.Row;

/**
 * Frames for aggregates that cannot take a row back, as a queue of two stacks. The head aggregates the newer rows. Each older
 * row has a group that aggregates it and the older rows after it. When those run out, all the newer rows become older ones, so
 * a row costs three merges on average.
 */
final class MergedFrames extends Frames {
    /** The number of the first of the newer rows. */
    private static final int NEWER = SPARE;

    /** The group in which a result is put together. */
    private static final long WHOLE = -2;

    MergedFrames(RollingSpec spec, OperatorContext context, int callersWords) {
        super(spec, context, callersWords);
    }

    @Override
    void leave(int head, long number) {
        if (number == table.get(head, NEWER)) {
            turnOver(head, number);
        }
        discard(number);
    }

    @Override
    void write(int head, Row output) {
        long oldest = table.get(head, OLDEST);
        int whole = open(WHOLE);
        if (oldest < table.get(head, NEWER)) {
            merge(whole, oldest);
        }
        merge(whole, HEAD);
        super.write(whole, output);
        discard(WHOLE);
    }

    @Override
    void remove(int head) {
        for (long number = table.get(head, OLDEST); number < table.get(head, NEWER); number++) {
            discard(number);
        }
        super.remove(head);
    }

    private void turnOver(int head, long oldest) {
        long next = table.get(head, NEXT);
        groups.empty(head);
        table.set(head, NEWER, next);
        for (long number = next - 1; number >= oldest; number--) {
            int group = open(number);
            accumulate(group, load(number));
            if (number + 1 < next) {
                merge(group, number + 1);
            }
        }
    }

    private int open(long subKey) {
        groups.selected.subKey = subKey;
        return groups.open(accumulator);
    }

    private void merge(int group, long fromSubKey) {
        int from = table.find(groups.key, fromSubKey);
        groups.other.subKey = fromSubKey;
        registers.reset();
        accumulator.merge(
                table.edit(group),
                groups.stateAt(group),
                table.read(from),
                groups.stateAt(from),
                registers,
                groups.selected,
                groups.other);
    }

    /** Removes a group, and selects the head again. */
    private void discard(long subKey) {
        groups.remove(groups.find(subKey));
        groups.selected.subKey = HEAD;
    }
}
