package dev.tailrace.cli;

import dev.tailrace.core.io.Sink;
import dev.tailrace.core.io.SinkContext;
import dev.tailrace.core.row.Row;

/**
 * Counts the bars of the whole job. Results keep their numbers when a job resumes, where its row counters start again.
 *
 * <p>Threading: ask once the job has ended.
 */
final class BarCount implements Sink {
    private long count;

    @Override
    public void write(Row bar, SinkContext context) {}

    @Override
    public void close(SinkContext context) {
        count = context.sequence();
    }

    boolean isZero() {
        return count == 0;
    }
}
