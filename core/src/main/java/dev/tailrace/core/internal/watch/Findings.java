package dev.tailrace.core.internal.watch;

import dev.tailrace.core.internal.plan.Node;
import dev.tailrace.core.internal.plan.Plan;
import dev.tailrace.core.job.Diagnosis;
import dev.tailrace.core.job.JobMetrics;
import dev.tailrace.core.job.OperatorMetrics;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

/** A diagnosis being made, and what its parts read from. */
final class Findings {
    private record Note(Diagnosis.Topic topic, String subject, boolean isProblem, String text)
            implements Diagnosis.Finding {
        @Override
        public String toString() {
            return text;
        }
    }

    private record Notes(List<Finding> findings) implements Diagnosis {
        @Override
        public String toString() {
            return findings.stream().map(Finding::text).collect(Collectors.joining("\n"));
        }
    }

    final Watch job;
    final Plan plan;
    final JobMetrics metrics;

    private final List<Diagnosis.Finding> notes = new ArrayList<>();

    Findings(Watch job, JobMetrics metrics) {
        this.job = job;
        this.plan = job.plan;
        this.metrics = metrics;
    }

    void add(Diagnosis.Topic topic, String subject, boolean isProblem, String text) {
        notes.add(new Note(topic, subject, isProblem, text));
    }

    boolean hasProblem(Diagnosis.Topic topic) {
        return notes.stream().anyMatch(note -> note.topic() == topic && note.isProblem());
    }

    OperatorMetrics of(Node node) {
        return metrics.operator(plan.nameOf(node));
    }

    Diagnosis problemsFirst() {
        return new Notes(notes.stream()
                .sorted(Comparator.comparing(note -> !note.isProblem()))
                .toList());
    }
}
