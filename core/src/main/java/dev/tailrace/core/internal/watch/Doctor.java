package dev.tailrace.core.internal.watch;

import static dev.tailrace.core.job.Diagnosis.Topic.CHECKPOINTS;
import static dev.tailrace.core.job.Diagnosis.Topic.JOB;

import dev.tailrace.core.internal.input.Lane;
import dev.tailrace.core.internal.plan.Node;
import dev.tailrace.core.internal.plan.Plan;
import dev.tailrace.core.internal.storage.CheckpointSettings;
import dev.tailrace.core.job.CheckpointMetrics;
import dev.tailrace.core.job.Diagnosis;
import dev.tailrace.core.job.JobMetrics;
import dev.tailrace.core.job.JobState;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes a job's diagnosis. It quotes no failure, since the text of one may hold a row or a secret. */
public final class Doctor {
    private Doctor() {}

    public static Diagnosis diagnose(Watch job, JobState state, JobMetrics metrics, @Nullable LatencyLog log) {
        Findings findings = new Findings(job, metrics);
        describeJob(findings, state);
        if (log != null && log.isBroken()) {
            findings.add(JOB, job.plan.name(), true, "The latency log cannot be written. Check its disk.");
        }
        TimeJumps.find(findings);
        if (state == JobState.RUNNING || state == JobState.STOPPING) {
            new Bottleneck(findings).find();
            new Waits(findings).find();
        }
        Losses.find(findings);
        describeCheckpoints(findings);
        return findings.problemsFirst();
    }

    private static void describeJob(Findings findings, JobState state) {
        Plan plan = findings.plan;
        long in = plan.inputs().stream()
                .mapToLong(node -> findings.of(node).rowsIn())
                .sum();
        long out = plan.steps().stream()
                .filter(Node.Output.class::isInstance)
                .mapToLong(node -> findings.of(node).rowsIn())
                .sum();
        String life = switch (state) {
            case RUNNING -> "is running";
            case STOPPING -> "is stopping";
            case ENDED -> "has ended";
            case FAILED -> "has failed, and await() or close() throws the cause";
        };
        findings.add(
                JOB,
                plan.name(),
                state == JobState.FAILED,
                "Job '%s' %s. It has taken %s, and given %s."
                        .formatted(plan.name(), life, Phrases.count(in, "row"), Phrases.count(out, "result")));
        for (Node.Input table : plan.inputs()) {
            List<Lane> lanes = findings.job.inputs.get(plan.inputs().indexOf(table)).lanes;
            if (state == JobState.RUNNING && table.isTable() && !lanes.stream().allMatch(Lane::hasEnded)) {
                findings.add(
                        JOB,
                        plan.nameOf(table),
                        true,
                        "Table '%s' is still loading, with %s so far. The other inputs wait until its source or publisher ends."
                                .formatted(
                                        plan.nameOf(table),
                                        Phrases.count(findings.of(table).rowsIn(), "row")));
            }
        }
    }

    private static void describeCheckpoints(Findings findings) {
        if (findings.plan.options().checkpoints().isEmpty()) {
            return;
        }
        CheckpointMetrics checkpoints = findings.metrics.checkpoints();
        List<CheckpointMetrics.Attempt> history = checkpoints.history();
        boolean lastFailed =
                !history.isEmpty() && history.get(history.size() - 1).failed();
        String text = checkpoints.lastId() == 0
                ? "No checkpoint has been written yet."
                : "Checkpoint %d is the latest, and is %s old."
                        .formatted(checkpoints.lastId(), Phrases.span(checkpoints.age()));
        if (checkpoints.failed() > 0) {
            text += " %s failed or overran%s; lastFailure() in the metrics says why."
                    .formatted(
                            Phrases.count(checkpoints.failed(), "attempt"),
                            lastFailed ? ", and the last one failed" : "");
        }
        boolean overdue =
                checkpoints.inFlight() && checkpoints.failed() > 0 && isOverdue(findings.plan, checkpoints.age());
        findings.add(CHECKPOINTS, findings.plan.name(), lastFailed || overdue, text);
    }

    private static boolean isOverdue(Plan plan, Duration age) {
        CheckpointSettings settings = plan.options().checkpoints().orElseThrow();
        return settings.interval != null && age.compareTo(settings.interval.plus(settings.timeout)) > 0;
    }
}
