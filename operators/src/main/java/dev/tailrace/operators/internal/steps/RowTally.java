package dev.tailrace.operators.internal.steps;

import dev.tailrace.core.internal.row.Rows;
import dev.tailrace.core.internal.words.Hashes;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.Schema;
import java.util.Arrays;

/** A number for each distinct row of one change, in reused arrays. Rows count from 1, in the order they were first seen. */
public final class RowTally {
    private final RowStash rows = new RowStash();
    private final Row probe;

    private int[] slots = new int[32];
    private int[] hashes = new int[16];
    private int[] places = new int[16];
    private int[] values = new int[16];
    private int size;

    public RowTally(Schema schema) {
        probe = Rows.blank(schema);
    }

    public int size() {
        return size;
    }

    /** The row with these words and this event time, which is added with a value of 0 if it is new. */
    public int intern(Row row) {
        if (size + 1 == places.length) {
            grow();
        }
        int hash = (int)
                Hashes.mix(Hashes.of(Words.array(row), Words.base(row), Words.length(row)) + Words.eventTime(row));
        int mask = slots.length - 1;
        int slot = hash & mask;
        for (; slots[slot] != 0; slot = (slot + 1) & mask) {
            if (hashes[slots[slot]] == hash && holds(slots[slot], row)) {
                return slots[slot];
            }
        }
        slots[slot] = ++size;
        hashes[size] = hash;
        places[size] = rows.add(row);
        values[size] = 0;
        return size;
    }

    public int value(int id) {
        return values[id];
    }

    public void set(int id, int value) {
        values[id] = value;
    }

    public void load(int id, Row target) {
        rows.load(places[id], target);
    }

    /** Costs as much as the rows it has, not as the most it ever had. */
    public void clear() {
        for (; size > 0; size--) {
            slots[slotOf(hashes[size], size)] = 0;
        }
        rows.clear();
    }

    private boolean holds(int id, Row row) {
        load(id, probe);
        return Words.eventTime(probe) == Words.eventTime(row) && Words.equal(probe, row);
    }

    private int slotOf(int hash, int content) {
        int slot = hash & (slots.length - 1);
        while (slots[slot] != content) {
            slot = (slot + 1) & (slots.length - 1);
        }
        return slot;
    }

    private void grow() {
        int capacity = Math.multiplyExact(2, places.length);
        hashes = Arrays.copyOf(hashes, capacity);
        places = Arrays.copyOf(places, capacity);
        values = Arrays.copyOf(values, capacity);
        slots = new int[Math.multiplyExact(2, capacity)];
        for (int id = 1; id <= size; id++) {
            slots[slotOf(hashes[id], 0)] = id;
        }
    }
}
