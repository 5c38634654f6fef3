package dev.tailrace.flink;

import dev.tailrace.core.internal.control.Abort;
import dev.tailrace.core.internal.plan.KeySelector;
import dev.tailrace.core.internal.plan.Port;
import dev.tailrace.core.internal.plan.Receiver;
import dev.tailrace.core.internal.recovery.JobParts;
import dev.tailrace.core.internal.runtime.HostedStage;
import dev.tailrace.core.internal.stage.NodeCounters;
import dev.tailrace.core.internal.state.Table;
import dev.tailrace.core.job.JobFailedException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.flink.metrics.MetricGroup;

/** One piece in one subtask: its stage, with a sender for each link that leaves it. Confined to the task's thread. */
final class RunningPiece {
    /** Flink's timers are too dear to set for every tick. Rows read the clock for themselves. */
    private static final long LEAST_TICK_MILLIS = 10;

    final Cut.Piece piece;
    final String name;
    final HostedStage hosted;
    final JobParts parts;

    RunningPiece(Cut cut, int id, int subtask, Consumer<Frame> out, MetricGroup metrics) {
        piece = cut.pieces.get(id);
        name = cut.nameOf(piece);
        Map<Port, List<Receiver>> beyond = new HashMap<>();
        for (Cut.Link link : cut.linksFrom(piece)) {
            Sender sender = new Sender(link, subtask, out);
            for (int input : link.inputs()) {
                KeySelector key = link.to().kind() == Cut.Kind.KEYED
                        ? cut.plan.spec(link.to().head()).keys().get(input)
                        : null;
                beyond.computeIfAbsent(link.port(input), port -> new ArrayList<>())
                        .add(sender.channel(input, key));
            }
        }
        hosted = new HostedStage(cut.plan.part(piece.nodes()), port -> beyond.getOrDefault(port, List.of()));
        parts = hosted.parts();
        parts.log().inputs().forEach(input -> report(metrics, input.name, input.counters));
        parts.plan()
                .steps()
                .forEach(node -> report(
                        metrics,
                        cut.plan.nameOf(node),
                        parts.line().counters(node).get(0)));
    }

    long tickMillis() {
        return Math.max(LEAST_TICK_MILLIS, parts.plan().options().tickInterval().toMillis());
    }

    /** For events that are rare enough to afford a lambda. */
    void run(Runnable action) {
        try {
            action.run();
        } catch (Abort e) {
            throw failure();
        }
    }

    /** What made the stage unwind, with the operator and the row. */
    JobFailedException failure() {
        return parts.control().failure();
    }

    void close() {
        boolean hadFailed = parts.control().hasFailed();
        hosted.close();
        if (!hadFailed) {
            parts.control().throwIfFailed();
        }
    }

    private static void report(MetricGroup metrics, String step, NodeCounters counters) {
        MetricGroup group = metrics.addGroup("step", step);
        group.gauge("lateRows", counters.lateRows::get);
        group.gauge("skippedRows", counters.skippedRows::get);
        group.gauge("badRecords", counters.badRecords::get);
        group.gauge(
                "stateBytes",
                () -> counters.tables.stream().mapToLong(Table::bytes).sum());
    }
}
