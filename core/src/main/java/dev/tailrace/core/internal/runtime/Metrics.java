package dev.tailrace.core.internal.runtime;

import dev.tailrace.core.internal.control.Counter;
import dev.tailrace.core.internal.stage.NodeCounters;
import dev.tailrace.core.internal.state.Table;
import dev.tailrace.core.job.CheckpointMetrics;
import dev.tailrace.core.job.JobMetrics;
import dev.tailrace.core.job.OperatorMetrics;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The counters of a job, as they were read. */
record Metrics(List<OperatorMetrics> operators, CheckpointMetrics checkpoints) implements JobMetrics {
    private record OfNode(
            String name,
            long rowsIn,
            long rowsOut,
            long lateRows,
            long skippedRows,
            long badRecords,
            long watermark,
            Optional<String> watermarkHolder,
            long stateEntries)
            implements OperatorMetrics {}

    static JobMetrics read(Assembly job, CheckpointMetrics checkpoints) {
        List<OperatorMetrics> all = new ArrayList<>();
        job.log.inputs().forEach(input -> all.add(sum(input.name, List.of(input.counters), input.watermarkHolder())));
        job.plan
                .steps()
                .forEach(node -> all.add(sum(job.plan.nameOf(node), job.line.counters(node), Optional.empty())));
        return new Metrics(List.copyOf(all), checkpoints);
    }

    @Override
    public OperatorMetrics operator(String name) {
        return operators.stream()
                .filter(operator -> operator.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("There is no operator '%s'. The names are %s."
                        .formatted(
                                name,
                                operators.stream().map(OperatorMetrics::name).toList())));
    }

    private static OperatorMetrics sum(String name, List<NodeCounters> stages, Optional<String> watermarkHolder) {
        return new OfNode(
                name,
                stages.stream()
                        .flatMap(stage -> stage.rowsIn.stream())
                        .mapToLong(Counter::get)
                        .sum(),
                stages.stream()
                        .flatMap(stage -> stage.rowsOut.stream())
                        .mapToLong(Counter::get)
                        .sum(),
                stages.stream().mapToLong(stage -> stage.lateRows.get()).sum(),
                stages.stream().mapToLong(stage -> stage.skippedRows.get()).sum(),
                stages.stream().mapToLong(stage -> stage.badRecords.get()).sum(),
                stages.stream().mapToLong(stage -> stage.watermark.get()).min().orElseThrow(),
                watermarkHolder,
                stages.stream()
                        .flatMap(stage -> stage.tables.stream())
                        .mapToLong(Table::size)
                        .sum());
    }
}
