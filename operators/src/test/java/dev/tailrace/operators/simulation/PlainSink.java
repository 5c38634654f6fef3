package dev.tailrace.operators.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.core.io.OutputMode;
import dev.tailrace.core.io.Sink;
import dev.tailrace.core.io.SinkContext;
import dev.tailrace.core.row.Row;
import dev.tailrace.operators.MemoryDisk.Result;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;

/** An at-least-once consumer that outlives every run, and drops a result only if it repeats both number and content. */
final class PlainSink {
    private final Set<Result> seen = new LinkedHashSet<>();

    /** A killed process sends nothing, though its threads run on here until they next touch the disk. */
    Sink whileAlive(BooleanSupplier alive) {
        return new Sink() {
            @Override
            public OutputMode mode() {
                return OutputMode.RETRACT;
            }

            @Override
            public void write(Row row, SinkContext context) {
                if (alive.getAsBoolean()) {
                    seen.add(new Result(context.epoch(), context.sequence(), Results.describe(row, context)));
                }
            }
        };
    }

    /** A torn journal opens a new epoch, since nothing tells it from one that has lost the cause of a result. */
    void assertSaw(List<Result> expected, boolean mayBeTorn) {
        assertThat(seen.stream().map(Result::text).toList())
                .as("the plain sink, less repeats")
                .isEqualTo(expected.stream().map(Result::text).toList());
        if (!mayBeTorn) {
            assertThat(List.copyOf(seen)).isEqualTo(expected);
        }
    }
}
