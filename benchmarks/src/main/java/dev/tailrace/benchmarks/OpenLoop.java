package dev.tailrace.benchmarks;

import java.util.concurrent.TimeUnit;
import org.HdrHistogram.Histogram;

/** Sends rows on a fixed schedule, and times each from when it was due, so a pause counts against every row that it holds up. */
final class OpenLoop {
    /** Finding a cause takes tens of microseconds, so shorter delays are only timed. */
    private static final long PAUSE_NANOS = 50_000;

    private final Feed feed;
    private final Results results;
    private final InlineEngine.Run run;
    private final Pauses pauses;
    private final Trade trade = new Trade();
    private final Histogram latency = new Histogram(TimeUnit.HOURS.toNanos(1), 3);

    OpenLoop(Feed feed, Results results, InlineEngine.Run run, ThreadCounters counters) {
        this.feed = feed;
        this.results = results;
        this.run = run;
        this.pauses = new Pauses(counters);
    }

    void send(long from, long to, long nanosPerRow, Figures figures) {
        Snapshot before = Snapshot.take();
        long start = pauses.begin();
        long now = sendOne(from, start, start);
        long firstRow = now - start;
        for (long row = from + 1; row < to; row++) {
            now = sendOne(row, start + (row - from) * nanosPerRow, now);
        }
        Snapshot after = Snapshot.take();
        figures.whole("first_row_ns", firstRow).percentiles(latency).garbage(before, after, to - from);
        pauses.describe(figures);
    }

    /** Takes and returns the latest reading of the clock, so that a row which is behind costs only one. */
    private long sendOne(long row, long due, long lastReading) {
        long begin = lastReading;
        while (begin - due < 0) {
            long now = pauses.now();
            begin = now - begin < PAUSE_NANOS ? now : pauses.betweenRows(now - begin);
        }
        long resultsBefore = results.count();
        run.accept(feed.fill(row, trade));
        long end = pauses.now();
        latency.recordValue(end - due);
        long fired = results.count() - resultsBefore;
        // One branch for both cases: scratch runs deliver nothing, and the JIT would drop this code at the first
        // result.
        return end - begin + fired * PAUSE_NANOS < PAUSE_NANOS ? end : pauses.inRow(end - begin, fired);
    }
}
