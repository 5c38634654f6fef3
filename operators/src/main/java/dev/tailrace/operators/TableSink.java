package dev.tailrace.operators;

import dev.tailrace.core.io.Sink;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.RowBuilder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The table that an output describes, for any thread to read once the job has started, and after it has ended.
 *
 * <p>A change appears whole or not at all, and readers never hold the job up. After a restore it shows the whole table. It
 * serves one output of one job at a time, and must be bound to that output itself, not wrapped in another sink.
 */
public sealed interface TableSink extends Sink permits LiveTable {
    /**
     * Reads rows by key, and allocates nothing once it has held its longest. One thread at a time.
     *
     * <p>Only Tailrace implements it, and later versions may add methods.
     */
    interface Reader {
        /** A builder of the key columns, with a schema of its own. Keep it and reuse it. */
        RowBuilder newKey();

        /** A copy of the key's row, valid until this is next called; or null if there is none. The key stays as it is. */
        @Nullable
        Row get(RowBuilder key);
    }

    /** A reader for one thread. Keep it and reuse it. */
    Reader newReader();

    /** The row with these values in its key columns, or null. Allocates. */
    @Nullable
    Row get(@Nullable Object... key);

    /** All the rows as they were at one instant, sorted by key. Allocates. Snapshots take turns with one another. */
    List<Row> snapshot();
}
