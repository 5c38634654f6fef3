package dev.tailrace.core.io;

import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;

/**
 * A source's side of the job. Use it only inside {@link Source#open} and {@link Source#poll}.
 *
 * <p>It is also the source's only split, unless the source declares its own.
 *
 * <p>You may implement it, to wrap or to test a connector: it gains only default methods.
 */
public interface SourceContext extends Split {
    /** The name of the input that the source feeds. */
    String input();

    /** The input's schema. */
    Schema schema();

    /** The job's limit on the size of a row. */
    int maxRowBytes();

    /** The context's one reusable row, cleared. */
    RowBuilder newRow();

    /** The split of this name, made on first use. It holds the watermark back from then on, also after a restart,
     * until it ends or goes idle. */
    Split split(String name);

    /**
     * Declares, in {@code open}, the row that says where the source has got to. It is all zeros at first, and after a
     * restart it is where to go on from. Update it in place in each poll; the engine takes its value after the
     * poll, and after the first {@code open}.
     *
     * <p>From a position, each split must give the same rows in the same order as before. The engine drops those that it
     * already has. A bounded source with no position must do so from its start; an unbounded one just goes on.
     */
    RowBuilder position(Schema schema);

    /**
     * Reports a record that could not become a row. The job fails, or diverts it and goes on, as its options say.
     *
     * @param where the place in words that a person can follow, such as {@code trades.csv, line 7, column price}
     * @param reason what is wrong, with the value and the cure
     * @param bytes the record as it was read; only as much as the row size limit is kept
     */
    void reject(String where, String reason, byte[] bytes);
}
