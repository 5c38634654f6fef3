package dev.tailrace.core.internal.plan;

import dev.tailrace.core.internal.time.Durations;
import dev.tailrace.core.io.OutputMode;
import dev.tailrace.core.io.ResultBatch;
import dev.tailrace.core.io.Sink;
import dev.tailrace.core.io.SinkContext;
import dev.tailrace.core.row.Row;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Stands for a sink that takes batches. A {@link SinkBatchOperator} does its work.
 *
 * @param mode the form of the rows
 * @param rows the most rows in a batch of several changes
 * @param interval how long a row may wait, or null for no bound
 * @param handler what takes the batches
 * @param limit the most rows in one change
 */
public record SinkBatching(
        OutputMode mode, int rows, @Nullable Duration interval, ResultBatch.Handler handler, int limit)
        implements Sink {
    public static final int MAX_ROWS = 10_000_000;

    public SinkBatching {
        if (mode == OutputMode.COMPLETE) {
            throw new IllegalArgumentException("Batches hold changes. For the whole table, use Sinks.complete.");
        }
        if (rows < 1 || rows > limit) {
            throw new IllegalArgumentException(
                    "A batch of %d rows was asked for. Give a count from 1 to %d.".formatted(rows, limit));
        }
        if (interval != null) {
            Durations.positive("The interval of the batches", interval);
        }
    }

    @Override
    public void write(Row row, SinkContext context) {
        throw new IllegalStateException("A batch sink cannot be wrapped in another. Bind it to the output itself.");
    }

    String describe() {
        return "in batches of %s rows%s".formatted(rows, interval == null ? "" : " or " + Durations.format(interval));
    }
}
