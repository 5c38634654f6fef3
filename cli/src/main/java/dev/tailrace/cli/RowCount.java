package dev.tailrace.cli;

import dev.tailrace.core.io.Sink;
import dev.tailrace.core.io.SinkContext;
import dev.tailrace.core.row.Row;

/**
 * Counts the rows of an output over the whole job. Results keep their numbers when a job resumes, where its row counters start again.
 *
 * <p>Threading: ask once the job has ended.
 */
final class RowCount implements Sink {
    private long count;

    @Override
    public void write(Row row, SinkContext context) {}

    @Override
    public void close(SinkContext context) {
        count = context.sequence();
    }

    long count() {
        return count;
    }
}
