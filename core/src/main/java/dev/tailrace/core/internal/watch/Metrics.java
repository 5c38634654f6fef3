package dev.tailrace.core.internal.watch;

import dev.tailrace.core.internal.ring.Pressure;
import dev.tailrace.core.internal.ring.Ring;
import dev.tailrace.core.job.CheckpointMetrics;
import dev.tailrace.core.job.JobMetrics;
import dev.tailrace.core.job.LatencyMetrics;
import dev.tailrace.core.job.OperatorMetrics;
import dev.tailrace.core.job.RingMetrics;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The counters of a job, as they were read. */
public record Metrics(
        List<OperatorMetrics> operators, List<RingMetrics> rings, LatencyMetrics latency, CheckpointMetrics checkpoints)
        implements JobMetrics {
    private record OfRing(String from, String to, int slots, int usedSlots, Duration blocked, long refusedOffers)
            implements RingMetrics {}

    public static JobMetrics read(Watch job, CheckpointMetrics checkpoints) {
        job.look();
        long now = job.now();
        List<OperatorMetrics> all = new ArrayList<>();
        job.inputs.forEach(input -> all.add(NodeReading.sum(
                input.name, List.of(input.counters), input.watermarkHolder().map(lane -> lane.name), now)));
        job.plan
                .steps()
                .forEach(node -> all.add(
                        NodeReading.sum(job.plan.nameOf(node), job.line.counters(node), Optional.empty(), now)));
        return new Metrics(
                List.copyOf(all),
                job.rings().stream().map(Metrics::read).toList(),
                LatencyReading.of(job),
                checkpoints);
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

    private static RingMetrics read(Ring ring) {
        Pressure pressure = ring.pressure;
        return new OfRing(
                pressure.from,
                pressure.to,
                ring.slotCount(),
                ring.usedSlots(),
                Duration.ofNanos(pressure.blockedNanos()),
                pressure.refusedOffers.get());
    }
}
