package dev.tailrace.core.internal.watch;

import static dev.tailrace.core.job.Diagnosis.Topic.DROPPED;

import dev.tailrace.core.internal.input.Input;
import dev.tailrace.core.internal.plan.Node;
import dev.tailrace.core.internal.plan.OperatorSpec;
import dev.tailrace.core.internal.plan.Port;
import dev.tailrace.core.internal.stage.NodeCounters;
import dev.tailrace.core.job.OperatorMetrics;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** Says which rows gave no result, and why. */
final class Losses {
    /** A loss is a problem for this long, so that an alert on it can clear. */
    private static final long RECENT_NANOS = Duration.ofMinutes(5).toNanos();

    private Losses() {}

    static void find(Findings findings) {
        for (Input each : findings.job.inputs) {
            OperatorMetrics input = findings.metrics.operator(each.name);
            if (input.badRecords() > 0) {
                findings.add(
                        DROPPED,
                        input.name(),
                        isRecent(findings, List.of(each.counters)),
                        "Input '%s' has turned away %s that could not be read or jumped too far in time. A handler given to divertBadRecords gets each, with its reason."
                                .formatted(input.name(), Phrases.count(input.badRecords(), "record")));
            }
        }
        findings.plan.steps().forEach(node -> describe(findings, node));
    }

    private static void describe(Findings findings, Node node) {
        OperatorMetrics step = findings.of(node);
        OperatorSpec spec = findings.plan.spec(node);
        String name = step.name();
        boolean recent = isRecent(findings, findings.job.line.counters(node));
        if (step.lateRows() > 0) {
            boolean kept = spec.latePort() >= 0
                    && findings.plan.steps().stream()
                            .anyMatch(next -> next.inputs().contains(new Port(node, spec.latePort())));
            findings.add(
                    DROPPED,
                    name,
                    recent && !kept,
                    "'%s' has left out %s as late, since the watermark had passed. %s"
                            .formatted(
                                    name,
                                    Phrases.count(step.lateRows(), "row"),
                                    kept
                                            ? "Its stream of late rows has what no window took."
                                            : "Raise the input's delay or the allowed lateness, or read its late rows."));
        }
        if (step.skippedRows() > 0) {
            findings.add(
                    DROPPED,
                    name,
                    false,
                    "'%s' has skipped %s: %s.".formatted(name, Phrases.count(step.skippedRows(), "row"), spec.skips()));
        }
        if (step.badRecords() > 0) {
            findings.add(
                    DROPPED,
                    name,
                    recent,
                    "'%s' has left out %s that made it fail, as divertFailingRows allows."
                            .formatted(name, Phrases.count(step.badRecords(), "row")));
        }
        boolean mayBeWaiting = findings.job.line.counters(node).stream()
                .flatMap(stage -> Stream.concat(stage.dueByWatermark.stream(), stage.dueByClock.stream()))
                .anyMatch(timers -> timers.count() > 0);
        if (node instanceof Node.Step
                && step.rowsOut() == 0
                && !mayBeWaiting
                && step.rowsIn() > step.lateRows() + step.skippedRows()) {
            findings.add(
                    DROPPED,
                    name,
                    false,
                    "'%s' has taken %s and passed on none. %s"
                            .formatted(
                                    name,
                                    Phrases.count(step.rowsIn(), "row"),
                                    spec.keys().isEmpty()
                                            ? "Check its condition or function."
                                            : "Check its keys and conditions."));
        }
    }

    private static boolean isRecent(Findings findings, List<NodeCounters> stages) {
        return stages.stream()
                .anyMatch(stage -> stage.lateRows.get() + stage.badRecords.get() > 0
                        && findings.job.stillFor(stage.lastLoss) < RECENT_NANOS);
    }
}
