package dev.tailrace.benchmarks;

/** What a trial of a workload reports on every engine. */
final class TrialReport {
    private TrialReport() {}

    /** {@code end} is the moment at which the last result had arrived. */
    static Figures of(String engine, Workload workload, Feed feed, Results results, Snapshot end) {
        Snapshot start = feed.endOfWarmUp();
        long measuredRows = feed.rows - feed.warmUpRows;
        double seconds = (end.nanos() - start.nanos()) / 1e9;
        Figures figures = Figures.of(engine, workload.label, feed.rows).decimal("measured_s", seconds, 3);
        if (workload.paced()) {
            figures.percentiles(results.latency());
        } else {
            figures.whole("rows_per_s", Math.round(measuredRows / seconds));
        }
        return figures.garbage(start, end, measuredRows).results(results);
    }
}
