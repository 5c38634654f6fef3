package dev.tailrace.kafka;

import dev.tailrace.core.io.Source;
import dev.tailrace.core.io.SourceContext;

/** Chooses the order in which fetched records become rows. */
interface Reading {
    int RECORDS_PER_POLL = 500;

    Source.Progress poll(SourceContext context) throws InterruptedException;
}
