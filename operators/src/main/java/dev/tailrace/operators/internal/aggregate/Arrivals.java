package dev.tailrace.operators.internal.aggregate;

import dev.tailrace.core.internal.row.Rows;
import dev.tailrace.core.internal.state.CompoundKey;
import dev.tailrace.core.internal.state.Table;
import dev.tailrace.core.internal.words.Cell;
import dev.tailrace.core.internal.words.Hashes;
import dev.tailrace.core.internal.words.Texts;
import dev.tailrace.core.internal.words.WordBuffer;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.DataType;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.internal.bag.RowBag;
import dev.tailrace.operators.internal.expr.Cells;
import dev.tailrace.operators.internal.expr.Registers;
import dev.tailrace.operators.internal.math.Floats;
import java.util.List;

/**
 * The values of each group in order of event time, then of arrival.
 *
 * <p>A withdrawn row is known by its time, its value and a hash of all its columns. An index leads from those to the
 * latest arrival that has them, and each arrival names the twin that came before it.
 */
final class Arrivals {
    /** Arrivals are numbered from 1. */
    private static final long NO_TWIN = 0;

    // The words of a stored row, whose last column is the value.
    private static final int TIME = 0;
    private static final int NUMBER = 1;
    private static final int HASH = 2;
    private static final int TWIN = 3;

    private final RowBag bag;
    private final Table index;
    private final Row arrival;
    private final Cell valueCell;
    private final ValueRow value;
    private final CompoundKey key = new CompoundKey();
    private final CompoundKey fromKey = new CompoundKey();

    Arrivals(Side.Tables tables, DataType type) {
        Schema schema = Schema.builder()
                .int64("time")
                .int64("number")
                .int64("hash")
                .int64("twin")
                .column("value", type.notNull())
                .build();
        bag = new RowBag(tables.table("arrivals", Table.Feature.COMPOUND_KEYS), schema, Arrivals::compare);
        index = tables.table("arrivals-index", Table.Feature.COMPOUND_KEYS);
        arrival = Rows.blank(schema);
        valueCell = Rows.cell(schema, "value");
        value = new ValueRow(type);
    }

    /** Says which row the next {@link #add} or {@link #remove} is about. */
    void describe(Row row, long time, long argument, Registers registers) {
        Words.dropTail(arrival);
        Words.put(arrival, TIME, time);
        Words.put(arrival, HASH, hash(row));
        Cells.store(argument, registers, valueCell, arrival);
    }

    /** The number must be greater than any that the group holds. */
    void add(Group group, long number) {
        int entry = findInIndex(group);
        if (entry == Table.NONE) {
            entry = index.insert(key.words(), 0, 1);
        }
        Words.put(arrival, NUMBER, number);
        Words.put(arrival, TWIN, index.get(entry, 0));
        index.set(entry, 0, number);
        bagOf(group).add(arrival, 1);
    }

    /** Removes the latest such row, if there is one. */
    void remove(Group group) {
        int entry = findInIndex(group);
        if (entry == Table.NONE) {
            return;
        }
        Words.put(arrival, NUMBER, index.get(entry, 0));
        RowBag rows = bagOf(group);
        rows.load(rows.find(arrival), arrival);
        rows.remove(arrival);
        long twin = Words.get(arrival, TWIN);
        if (twin == NO_TWIN) {
            index.remove(entry);
        } else {
            index.set(entry, 0, twin);
        }
    }

    /** Adds the rows of another group as arrivals after {@code lastNumber}, and returns the new last number. */
    long addAll(Group group, long lastNumber, Group from) {
        long number = lastNumber;
        WordBuffer source = from.start(fromKey).words();
        for (long node = bag.of(source).first();
                node != RowBag.NONE;
                node = bag.of(source).next(node)) {
            bag.load(node, arrival);
            add(group, ++number);
        }
        return number;
    }

    /** Writes the last or the first value, and returns whether the group has any. */
    boolean write(boolean last, Group group, Cell cell, Row output) {
        RowBag rows = bagOf(group);
        long node = last ? rows.last() : rows.first();
        if (node == RowBag.NONE) {
            return false;
        }
        rows.load(node, arrival);
        valueCell.copy(arrival, cell, output);
        return true;
    }

    void clear(Group group) {
        RowBag rows = bag.of(group.start(fromKey).words());
        for (long node = rows.first(); node != RowBag.NONE; node = rows.next(node)) {
            rows.load(node, arrival);
            if (Words.get(arrival, TWIN) == NO_TWIN) {
                index.remove(findInIndex(group));
            }
        }
        rows.clear();
    }

    private RowBag bagOf(Group group) {
        return bag.of(group.start(key).words());
    }

    private int findInIndex(Group group) {
        group.start(key).add(Words.get(arrival, TIME)).add(Words.get(arrival, HASH));
        return index.find(key.add(value.put(arrival, valueCell)).words(), 0);
    }

    private static int compare(Row left, Row right) {
        int byTime = Long.compare(Words.get(left, TIME), Words.get(right, TIME));
        return byTime != 0 ? byTime : Long.compare(Words.get(left, NUMBER), Words.get(right, NUMBER));
    }

    /** Goes by column, since equal rows may hold their texts in different orders. */
    private static long hash(Row row) {
        List<Cell> cells = Words.layout(row).cells();
        long hash = 0;
        for (int i = 0; i < cells.size(); i++) {
            Cell cell = cells.get(i);
            hash = cell.isNull(row) ? Hashes.mix(hash + 1) : hash(Hashes.mix(hash), cell, row);
        }
        return hash;
    }

    private static long hash(long seed, Cell cell, Row row) {
        long word = Words.get(row, cell.offset());
        if (cell.form() == Cell.Form.TEXT) {
            long hash = Hashes.mix(seed ^ Texts.length(word));
            for (int i = 0; i < Texts.wordsFor(Texts.length(word)); i++) {
                hash = Hashes.mix(hash ^ Texts.word(word, row, i));
            }
            return hash;
        }
        long hash = Hashes.mix(seed ^ (cell.form() == Cell.Form.FLOAT ? Floats.canonical(word) : word));
        return cell.form() == Cell.Form.WIDE ? Hashes.mix(hash ^ Words.get(row, cell.offset() + 1)) : hash;
    }
}
