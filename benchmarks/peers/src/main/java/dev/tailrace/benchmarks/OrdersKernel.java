package dev.tailrace.benchmarks;

/** The volume and the high of each order, in one open-addressing table that is large enough from the start. */
final class OrdersKernel implements Kernel {
    /** The id plus one, so that 0 is an empty slot. */
    private static final int KEY = 0;

    private static final int VOLUME = 1;
    private static final int HIGH = 2;
    private static final int STRIDE = 3;

    private final Results results;
    private final int mask;
    private final long[] table;

    OrdersKernel(int orders, Results results) {
        this.results = results;
        this.mask = Integer.highestOneBit(orders) * 4 - 1;
        this.table = new long[(mask + 1) * STRIDE];
    }

    @Override
    public void accept(Trade trade) {
        long key = trade.row + 1;
        int slot = (int) SplitMix64.mix(key) & mask;
        while (table[slot * STRIDE + KEY] != 0 && table[slot * STRIDE + KEY] != key) {
            slot = (slot + 1) & mask;
        }
        int at = slot * STRIDE;
        table[at + KEY] = key;
        table[at + VOLUME] += trade.qty;
        table[at + HIGH] = Math.max(table[at + HIGH], trade.price);
    }

    @Override
    public void flush() {
        for (int at = 0; at < table.length; at += STRIDE) {
            if (table[at + KEY] != 0) {
                results.order(table[at + KEY] - 1, table[at + VOLUME], table[at + HIGH]);
            }
        }
    }
}
