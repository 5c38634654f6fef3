package dev.tailrace.benchmarks;

import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The deterministic trade generator, and the send schedule of the paced workload. Read by one thread. */
final class Feed {
    /** Event time of row 0 before jitter; a multiple of every window length. */
    static final long EPOCH_MS = 1_800_000_000_000L;

    private static final long SYMBOL_SEED = 1;
    private static final long ROW_SEED = 2;
    private static final long ROWS_PER_MS = 100;
    private static final long NANOS_PER_ROW = 10_000;
    private static final int WARM_UP_MARKS = 16;

    final long rows;
    /** The first half of the feed is warm-up. */
    final long warmUpRows;

    private final String[] symbols;
    private final long[] markRows = new long[WARM_UP_MARKS + 1];
    private int marksTaken;
    private long nextMarkRow;
    private Snapshot lastMark = Snapshot.take();
    private long startNanos;

    Feed(int symbolCount, long rows) {
        if (rows < 1_000) {
            throw new IllegalArgumentException("ROWS must be at least 1000");
        }
        this.rows = rows;
        this.warmUpRows = rows / 2;
        this.symbols = symbols(symbolCount);
        // Only the last mark counts. The others teach the JIT that the branch is taken, so that
        // it does not throw the hot loop away at the very moment measuring starts.
        for (int i = 0; i < WARM_UP_MARKS; i++) {
            markRows[i] = warmUpRows * (i + 1) / WARM_UP_MARKS;
        }
        markRows[WARM_UP_MARKS] = -1;
        nextMarkRow = markRows[0];
    }

    /** One that never reaches the end of its warm-up, for trials that do their own timing. Its rows may be read in any order. */
    static Feed endless(int symbolCount) {
        return new Feed(symbolCount, Long.MAX_VALUE / 32);
    }

    /** Writes row number {@code row} into {@code trade}. Call once for each row, in order. */
    Trade fill(long row, Trade trade) {
        if (row == nextMarkRow) {
            lastMark = Snapshot.take();
            nextMarkRow = markRows[++marksTaken];
        }
        long a = SplitMix64.draw(ROW_SEED, 2 * row);
        long b = SplitMix64.draw(ROW_SEED, 2 * row + 1);
        trade.row = row;
        trade.symbol = symbols[(int) (((a >>> 32) * symbols.length) >>> 32)];
        trade.time = EPOCH_MS + row / ROWS_PER_MS - (((a & 0xFFFFFFFFL) * 50) >>> 32);
        trade.price = 100_000 + (b & 0xFFFF);
        trade.qty = 1 + ((b >>> 16) & 0x3FF);
        return trade;
    }

    /** Whether the intended send time of {@code row} has come. The first call starts the schedule. */
    boolean due(long row) {
        long now = System.nanoTime();
        if (startNanos == 0) {
            startNanos = now;
        }
        return now - intendedNanos(row) >= 0;
    }

    List<String> symbols() {
        return Arrays.asList(symbols);
    }

    long intendedNanos(long row) {
        return startNanos + row * NANOS_PER_ROW;
    }

    Snapshot endOfWarmUp() {
        return lastMark;
    }

    private static String[] symbols(int count) {
        Set<String> names = new LinkedHashSet<>();
        long n = 0;
        while (names.size() < count) {
            char[] letters = new char[4 + (int) ((SplitMix64.draw(SYMBOL_SEED, n++) >>> 1) % 5)];
            for (int i = 0; i < letters.length; i++) {
                letters[i] = (char) ('A' + (SplitMix64.draw(SYMBOL_SEED, n++) >>> 1) % 26);
            }
            names.add(new String(letters));
        }
        return names.toArray(new String[0]);
    }
}
