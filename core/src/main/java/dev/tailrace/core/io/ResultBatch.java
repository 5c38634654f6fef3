package dev.tailrace.core.io;

import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.Schema;

/**
 * The rows of one or more whole changes, in order. Valid only during the call that it is handed to.
 *
 * <p>Only Tailrace implements it, and later versions may add methods.
 */
public interface ResultBatch {
    /** Takes the batches of one output, on the job's thread. An exception fails the job. */
    @FunctionalInterface
    interface Handler {
        /** Stores the batch for good before it returns: a checkpoint that follows will not give it again. */
        void accept(ResultBatch batch) throws Exception;
    }

    /** The name of the output. */
    String output();

    Schema schema();

    /** The number of its first row. A batch that is handed over again has the same id and the same rows. Allocates. */
    ResultNumber id();

    /** At least 1. */
    int size();

    /** One row, with its change kind. It is valid until this is next called. */
    Row row(int index);

    /** Whether the job is replaying its journal, so that the batch may have been handed over before. */
    boolean recovering();
}
