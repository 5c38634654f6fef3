package dev.tailrace.operators.internal.book;

import dev.tailrace.core.internal.plan.OperatorContext;
import dev.tailrace.core.internal.state.CompoundKey;
import dev.tailrace.core.internal.state.StoredRows;
import dev.tailrace.core.internal.state.Table;
import dev.tailrace.core.internal.words.Cell;
import dev.tailrace.core.internal.words.WordBuffer;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.Row;

/**
 * The orders of every book, by id. Each book also numbers its orders from 0 with no gaps, so that they can all be found
 * for a clear without the cost of an ordered index.
 */
final class RestingOrders {
    private static final int SIDE = 0;
    private static final int PRICE = 1;
    private static final int SIZE = 2;
    private static final int NUMBER = 3;
    private static final int WORDS = 4;

    private final Row key;
    private final Table orders;
    /** For each number, the order's key in {@link #orders}. */
    private final Table roll;
    /** The number of orders in each book that has any. */
    private final Table counts;

    private final CompoundKey name = new CompoundKey();

    /** @param key always holds the key of the book at hand */
    RestingOrders(OperatorContext context, Row key) {
        this.key = key;
        this.orders = context.table("orders", Table.Feature.COMPOUND_KEYS);
        this.roll = context.table("roll");
        this.counts = context.table("counts");
    }

    /** The order that this column of the event names, or {@link Table#NONE}. */
    int find(Row event, Cell id) {
        return orders.find(nameOf(event, id), 0);
    }

    void add(Row event, Cell id, int side, long price, long size) {
        int count = counts.find(key, 0);
        if (count == Table.NONE) {
            count = counts.insert(key, 0, 1);
        }
        long number = counts.get(count, 0);
        counts.set(count, 0, number + 1);
        int order = orders.insert(nameOf(event, id), 0, WORDS);
        orders.set(order, NUMBER, number);
        set(order, side, price, size);
        StoredRows.insert(roll, key, number, 0, name.words());
    }

    void set(int order, int side, long price, long size) {
        long[] page = orders.edit(order);
        int at = orders.valueAt(order);
        page[at + SIDE] = side;
        page[at + PRICE] = price;
        page[at + SIZE] = size;
    }

    /** The order with the highest number takes over that of the one removed. */
    void remove(int order) {
        long number = orders.get(order, NUMBER);
        orders.remove(order);
        int count = counts.find(key, 0);
        long highest = counts.get(count, 0) - 1;
        int last = roll.find(key, highest);
        if (number != highest) {
            StoredRows.load(roll, last, 0, name.words());
            StoredRows.put(roll, key, number, 0, name.words());
            orders.set(orders.find(name.words(), 0), NUMBER, number);
        }
        roll.remove(last);
        if (highest == 0) {
            counts.remove(count);
        } else {
            counts.set(count, 0, highest);
        }
    }

    /** Some order of the book, or {@link Table#NONE}. */
    int any() {
        int first = roll.find(key, 0);
        if (first == Table.NONE) {
            return Table.NONE;
        }
        StoredRows.load(roll, first, 0, name.words());
        return orders.find(name.words(), 0);
    }

    int side(int order) {
        return (int) orders.get(order, SIDE);
    }

    long price(int order) {
        return orders.get(order, PRICE);
    }

    long size(int order) {
        return orders.get(order, SIZE);
    }

    private WordBuffer nameOf(Row event, Cell id) {
        long word = Words.get(event, id.offset());
        name.of(key);
        return (id.form() == Cell.Form.TEXT ? name.addText(word, event) : name.add(word)).words();
    }
}
