package dev.tailrace.core.internal.watch;

import static dev.tailrace.core.job.Diagnosis.Topic.DROPPED;

import dev.tailrace.core.internal.plan.Node;
import dev.tailrace.core.internal.plan.OperatorSpec;
import dev.tailrace.core.internal.plan.Port;
import dev.tailrace.core.job.OperatorMetrics;
import java.util.stream.Stream;

/** Says which rows gave no result, and why. */
final class Losses {
    private Losses() {}

    static void find(Findings findings) {
        for (Node node : findings.plan.inputs()) {
            OperatorMetrics input = findings.of(node);
            if (input.badRecords() > 0) {
                findings.add(
                        DROPPED,
                        input.name(),
                        true,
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
        if (step.lateRows() > 0) {
            boolean kept = spec.latePort() >= 0
                    && findings.plan.steps().stream()
                            .anyMatch(next -> next.inputs().contains(new Port(node, spec.latePort())));
            findings.add(
                    DROPPED,
                    name,
                    !kept,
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
                    true,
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
}
