package dev.tailrace.benchmarks.jmh;

import dev.tailrace.operators.Aggregates;
import dev.tailrace.operators.RowStream;

/** A row that finds its key, adds to a running sum and emits it. */
public class StateUpdateBenchmark extends JobBenchmark {
    @Override
    RowStream steps(RowStream quotes) {
        return quotes.groupBy("symbol").aggregate(Aggregates.sum("qty"));
    }
}
