package dev.tailrace.benchmarks;

import java.util.Locale;

/** What a run of one query has in common on every engine: the events, the timing and the report. */
final class NexmarkTrial {
    private static final int WARM_UP_MARKS = 16;

    final NexmarkQuery query;
    final NexmarkGenerator generator = new NexmarkGenerator();
    final NexmarkChecksum checksum = new NexmarkChecksum();

    private final long rows;
    private final long rowsPerMark;
    private long number;
    private long nextMark;
    private Snapshot start = Snapshot.take();

    NexmarkTrial(NexmarkQuery query, long rows) {
        if (rows < 1_000) {
            throw new IllegalArgumentException("ROWS must be at least 1000");
        }
        this.query = query;
        this.rows = rows;
        this.rowsPerMark = rows / 2 / WARM_UP_MARKS;
    }

    /** From the arguments {@code ENGINE WORKLOAD [ROWS]}. */
    static NexmarkTrial of(String[] args) {
        NexmarkQuery query = NexmarkQuery.named(args[1]);
        return new NexmarkTrial(query, args.length > 2 ? Long.parseLong(args[2]) : query.defaultRows);
    }

    /** Fills in the next event of a table that the query reads, or says that there is none. Called by one thread. */
    boolean next(NexmarkEvent event) {
        while (number < rows) {
            long current = number++;
            // As in Feed, only the last mark counts, and the others keep the JIT from treating it as a surprise.
            if (current == nextMark) {
                start = Snapshot.take();
                nextMark = current < warmUpRows() ? current + rowsPerMark : -1;
            }
            if (query.reads(NexmarkGenerator.kindOf(current))) {
                generator.fill(current, event);
                return true;
            }
        }
        return false;
    }

    /** One line of JSON, given the moment at which the last result had arrived. */
    String report(String engine, Snapshot end) {
        long measuredRows = rows - warmUpRows();
        double seconds = (end.nanos() - start.nanos()) / 1e9;
        return String.format(
                Locale.ROOT,
                "{\"engine\":\"%s\",\"workload\":\"%s\",\"rows\":%d,\"measured_s\":%.3f,\"rows_per_s\":%d,"
                        + "\"alloc_bytes_per_row\":%.1f,\"gc_count\":%d,\"gc_ms\":%d,%s}",
                engine,
                query.label(),
                rows,
                seconds,
                Math.round(measuredRows / seconds),
                (double) (end.allocatedBytes() - start.allocatedBytes()) / measuredRows,
                end.collections() - start.collections(),
                end.collectionMs() - start.collectionMs(),
                checksum.json());
    }

    private long warmUpRows() {
        return rowsPerMark * WARM_UP_MARKS;
    }
}
