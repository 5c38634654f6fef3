package dev.tailrace.core.internal.state;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/**
 * Estimates how many distinct keys have an entry in an operator's tables. An exact count would take an index of keys, and a second
 * look-up for every entry added.
 *
 * <p>A key's hash picks one cell, which counts its entries. Half of all keys go to the first level of cells, a quarter to the next, and
 * so on. The share of a level's cells that are empty tells how many keys it has, so the levels that are not crowded give a sample
 * of known size. This is Estan and Varghese's multiresolution bitmap, with counts for bits so that keys can leave.
 *
 * <p>Threading: the stage's thread writes, and any thread may {@link #estimate}.
 */
public final class KeyTally {
    private static final VarHandle CELL = MethodHandles.arrayElementVarHandle(int[].class);
    private static final int CELL_BITS = 10;
    private static final int CELLS = 1 << CELL_BITS;
    private static final int LEVELS = 20;
    /** A level with fewer empty cells than this is too crowded to read well. */
    private static final int FEWEST_EMPTY = CELLS / 8;

    private final int[] entries = new int[LEVELS * CELLS];

    /** Uses the low bits of the hash, since the keys of one stage share their high bits. */
    void add(long keyHash, int change) {
        int level = Long.numberOfTrailingZeros(keyHash >>> CELL_BITS | 1L << (LEVELS - 1));
        int cell = level * CELLS + ((int) keyHash & (CELLS - 1));
        CELL.setOpaque(entries, cell, entries[cell] + change);
    }

    public long estimate() {
        double sampled = 0;
        int level = LEVELS;
        for (int empty; level > 0 && (empty = emptyCells(level - 1)) >= FEWEST_EMPTY; level--) {
            sampled += Math.log((double) empty / CELLS) / Math.log1p(-1.0 / CELLS);
        }
        return Math.round(Math.scalb(sampled, level));
    }

    private int emptyCells(int level) {
        int empty = 0;
        for (int cell = level * CELLS; cell < (level + 1) * CELLS; cell++) {
            empty += (int) CELL.getOpaque(entries, cell) == 0 ? 1 : 0;
        }
        return empty;
    }
}
