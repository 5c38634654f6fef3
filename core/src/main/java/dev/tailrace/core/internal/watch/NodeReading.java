package dev.tailrace.core.internal.watch;

import dev.tailrace.core.internal.control.Counter;
import dev.tailrace.core.internal.stage.NodeCounters;
import dev.tailrace.core.internal.state.Table;
import dev.tailrace.core.internal.time.Times;
import dev.tailrace.core.job.OperatorMetrics;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.ToLongFunction;

/** The counters of one node, summed over the stages that run it. */
record NodeReading(
        String name,
        long rowsIn,
        long rowsOut,
        long lateRows,
        long skippedRows,
        long badRecords,
        long watermark,
        Optional<Duration> watermarkLag,
        Optional<String> watermarkHolder,
        long estimatedKeys,
        long stateEntries,
        long timers,
        long stateBytes)
        implements OperatorMetrics {

    static OperatorMetrics sum(String name, List<NodeCounters> stages, Optional<String> watermarkHolder, long now) {
        long watermark =
                stages.stream().mapToLong(stage -> stage.watermark.get()).min().orElseThrow();
        List<Table> tables =
                stages.stream().flatMap(stage -> stage.tables.stream()).toList();
        return new NodeReading(
                name,
                total(stages, stage -> total(stage.rowsIn, Counter::get)),
                total(stages, stage -> total(stage.rowsOut, Counter::get)),
                total(stages, stage -> stage.lateRows.get()),
                total(stages, stage -> stage.skippedRows.get()),
                total(stages, stage -> stage.badRecords.get()),
                watermark,
                watermark == Times.START || watermark == Times.END
                        ? Optional.empty()
                        : Optional.of(Duration.ofNanos(now).minusNanos(watermark)),
                watermarkHolder,
                total(stages, NodeCounters::estimatedKeys),
                total(stages, NodeCounters::stateEntries),
                total(tables, Table::timerCount),
                total(tables, Table::bytes));
    }

    private static <T> long total(List<T> parts, ToLongFunction<T> count) {
        return parts.stream().mapToLong(count).sum();
    }
}
