package dev.tailrace.operators.internal.book;

import dev.tailrace.core.internal.plan.OperatorContext;
import dev.tailrace.core.internal.state.Table;
import dev.tailrace.core.row.Row;

/**
 * The price levels of every book, and the best of them as they were last quoted. A change below those costs one look-up,
 * and only one among them walks a side.
 */
final class Levels {
    // The words of a level. One that is quoted has its price too.
    private static final int SIZE = 0;
    private static final int COUNT = 1;
    private static final int PRICE = 2;
    private static final int LEVEL_WORDS = 2;
    private static final int QUOTED_WORDS = 3;

    private final Row key;
    private final int depth;
    /** The bids and the asks. A sub-key is a level's rank. */
    private final Table[] sides;
    /** For each book that has orders, its best levels: a bid and an ask by turns, and zeros where there is none. */
    private final Table quoted;
    /** For each side, the best rank that the event at hand has touched. */
    private final long[] touched = new long[2];

    private final boolean[] isTouched = new boolean[2];

    /** @param key always holds the key of the book at hand */
    Levels(OperatorContext context, Row key, int depth) {
        this.key = key;
        this.depth = depth;
        this.sides =
                new Table[] {context.table("bids", Table.Feature.ORDER), context.table("asks", Table.Feature.ORDER)};
        this.quoted = context.table("quoted");
    }

    long sizeAt(int side, long price) {
        int level = sides[side].find(key, rank(side, price));
        return level == Table.NONE ? 0 : sides[side].get(level, SIZE);
    }

    void change(int side, long price, long size, int orders) {
        Table levels = sides[side];
        long rank = rank(side, price);
        int level = levels.find(key, rank);
        if (level == Table.NONE) {
            level = levels.insert(key, rank, LEVEL_WORDS);
        }
        long[] page = levels.edit(level);
        int at = levels.valueAt(level);
        page[at + SIZE] += size;
        page[at + COUNT] += orders;
        if (page[at + COUNT] == 0) {
            levels.remove(level);
        }
        touched[side] = isTouched[side] ? Math.min(touched[side], rank) : rank;
        isTouched[side] = true;
    }

    /** Ends an event. If it changed the best levels, this fills in a quote and returns true. */
    boolean quote(Row event, EventOutput quote) {
        if (!isTouched[EventColumns.BID] && !isTouched[EventColumns.ASK]) {
            return false;
        }
        int entry = quoted.find(key, 0);
        if (entry == Table.NONE) {
            entry = quoted.insert(key, 0, 2 * depth * QUOTED_WORDS);
        }
        boolean bidsChanged = refresh(entry, EventColumns.BID);
        boolean asksChanged = refresh(entry, EventColumns.ASK);
        if (!bidsChanged && !asksChanged) {
            return false;
        }
        quote.start(event);
        long[] page = quoted.read(entry);
        int first = quoted.valueAt(entry);
        for (int at = first; at < first + 2 * depth * QUOTED_WORDS; at += QUOTED_WORDS) {
            (page[at + COUNT] == 0 ? quote.addNull() : quote.add(page[at + PRICE]))
                    .add(page[at + SIZE])
                    .add(page[at + COUNT]);
        }
        if (page[first + COUNT] == 0 && page[first + QUOTED_WORDS + COUNT] == 0) {
            quoted.remove(entry);
        }
        return true;
    }

    private boolean refresh(int entry, int side) {
        int worst = place(depth - 1, side);
        boolean reached = isTouched[side]
                && (quoted.get(entry, worst + COUNT) == 0
                        || touched[side] <= rank(side, quoted.get(entry, worst + PRICE)));
        isTouched[side] = false;
        if (!reached) {
            return false;
        }
        Table levels = sides[side];
        boolean changed = false;
        int level = levels.order().ceiling(key, Long.MIN_VALUE);
        for (int i = 0; i < depth; i++) {
            boolean exists = level != Table.NONE;
            changed |= put(entry, place(i, side) + PRICE, exists ? rank(side, levels.subKey(level)) : 0);
            changed |= put(entry, place(i, side) + SIZE, exists ? levels.get(level, SIZE) : 0);
            changed |= put(entry, place(i, side) + COUNT, exists ? levels.get(level, COUNT) : 0);
            level = exists && i + 1 < depth ? levels.order().after(level) : Table.NONE;
        }
        return changed;
    }

    private boolean put(int entry, int word, long value) {
        boolean differs = quoted.get(entry, word) != value;
        if (differs) {
            quoted.set(entry, word, value);
        }
        return differs;
    }

    private static int place(int level, int side) {
        return (2 * level + side) * QUOTED_WORDS;
    }

    /** Puts the better price first on both sides. It is its own inverse, and unlike a negation cannot overflow. */
    private static long rank(int side, long price) {
        return side == EventColumns.BID ? ~price : price;
    }
}
