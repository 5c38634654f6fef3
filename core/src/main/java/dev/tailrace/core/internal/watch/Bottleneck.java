package dev.tailrace.core.internal.watch;

import static dev.tailrace.core.job.Diagnosis.Topic.BOTTLENECK;

import dev.tailrace.core.internal.plan.Node;
import dev.tailrace.core.internal.plan.Plan;
import dev.tailrace.core.internal.stage.NodeCounters;
import dev.tailrace.core.job.RingMetrics;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Finds the stage that rows queue for. Back-pressure fills every ring before it, so it is the last with a backlog. */
final class Bottleneck {
    private static final int BACKLOG_SLOTS = 256;
    private static final long STUCK_NANOS = Duration.ofSeconds(1).toNanos();

    private final Findings findings;
    private final Plan plan;
    private final List<RingMetrics> rings;

    Bottleneck(Findings findings) {
        this.findings = findings;
        this.plan = findings.plan;
        this.rings = findings.metrics.rings();
    }

    void find() {
        for (int segment = plan.segments().size() - 1; segment >= 0; segment--) {
            RingMetrics fullest = fullest(into(segment)).orElse(null);
            if (fullest != null && fullest.usedSlots() >= Math.min(BACKLOG_SLOTS, (fullest.slots() + 1) / 2)) {
                boolean isProblem = fullest.usedSlots() * 2 >= fullest.slots() && !plan.isRepeatable();
                if (waitsForParallelStages(segment)) {
                    blame(segment - 1, fullest(into(segment - 1)).orElseThrow(), isProblem);
                } else {
                    blame(segment, fullest, isProblem);
                }
                return;
            }
        }
        Node sink = busySink(plan.steps()).orElse(null);
        if (sink != null && callNanos(sink) >= STUCK_NANOS) {
            findings.add(BOTTLENECK, plan.nameOf(sink), true, "The job is held up" + inside(sink));
        } else if (neverRests()) {
            findings.add(
                    BOTTLENECK,
                    Plan.FIRST_STAGE,
                    !plan.isRepeatable(),
                    "The bottleneck is %s: it has not run out of input for %s. Look for a slow source, function or sink, or spread the work with parallelism or a new stage."
                            .formatted(Plan.FIRST_STAGE, Phrases.span(findings.job.stillFor(findings.job.lastRest))));
        } else if (!rings.isEmpty()) {
            long used = used(rings);
            findings.add(
                    BOTTLENECK,
                    plan.name(),
                    false,
                    "No stage has a backlog"
                            + (used > 0 && plan.options().isInline()
                                    ? ", but queued rows wait for the job's owner to call publish() or poll()."
                                    : "."));
        }
    }

    /** A source that the sequencer polls has no ring to show a backlog. */
    private boolean neverRests() {
        Watch job = findings.job;
        return job.stillFor(job.lastRest) >= STUCK_NANOS && job.stillFor(job.lastTurn) < STUCK_NANOS;
    }

    /** The ring from a split to its merge fills whichever is slow. The rings on either side of the parallel stages tell. */
    private boolean waitsForParallelStages(int segment) {
        if (segment == 0 || !plan.segments().get(segment - 1).isParallel()) {
            return false;
        }
        List<String> parallel = plan.stageNames(segment - 1);
        return used(into(segment - 1))
                > used(rings.stream()
                        .filter(ring -> parallel.contains(ring.from()))
                        .toList());
    }

    private void blame(int segment, RingMetrics ring, boolean isProblem) {
        List<Node> nodes = plan.segments().get(segment).nodes();
        String text = String.format(
                        Locale.ROOT,
                        "The bottleneck is %s: its ring from %s has %,d of %,d slots in use",
                        ring.to(),
                        ring.from(),
                        ring.usedSlots(),
                        ring.slots())
                + (ring.blocked().isZero() ? "" : ", and has blocked its writer for " + Phrases.span(ring.blocked()))
                + (ring.refusedOffers() == 0
                        ? ""
                        : ", and has refused " + Phrases.count(ring.refusedOffers(), "offer"));
        Node sink = busySink(nodes).orElse(null);
        if (sink != null) {
            findings.add(
                    BOTTLENECK,
                    plan.nameOf(sink),
                    isProblem || callNanos(sink) >= STUCK_NANOS,
                    text + ". It is" + inside(sink));
            return;
        }
        String cure = plan.options().isInline()
                ? "The job's owner must call publish() or poll() more often."
                : plan.segments().get(segment).isParallel()
                        ? "Raise the parallelism, unless a few keys have most of the rows."
                        : "Look for a slow function or sink, or spread the work with parallelism or a new stage.";
        String runs = nodes.isEmpty()
                ? ""
                : " It runs %s."
                        .formatted(Phrases.list(nodes.stream().map(plan::nameOf).toList()));
        findings.add(BOTTLENECK, ring.to(), isProblem, text + "." + runs + " " + cure);
    }

    private String inside(Node sink) {
        long nanos = callNanos(sink);
        return " inside the sink of output '%s'%s. Make the sink faster, or let it take rows in batches."
                .formatted(
                        plan.nameOf(sink),
                        nanos < STUCK_NANOS ? "" : ", in one call that has lasted " + Phrases.span(nanos));
    }

    private Optional<Node> busySink(List<Node> nodes) {
        return nodes.stream()
                .filter(node ->
                        node instanceof Node.Output && (counters(node).calls.get() & 1) == 1)
                .max(Comparator.comparingLong(this::callNanos));
    }

    private long callNanos(Node sink) {
        return findings.job.stillFor(counters(sink).lastCall);
    }

    private NodeCounters counters(Node output) {
        return findings.job.line.counters(output).get(0);
    }

    private List<RingMetrics> into(int segment) {
        List<String> stages = plan.stageNames(segment);
        return rings.stream().filter(ring -> stages.contains(ring.to())).toList();
    }

    private static Optional<RingMetrics> fullest(List<RingMetrics> rings) {
        return rings.stream().max(Comparator.comparingInt(RingMetrics::usedSlots));
    }

    private static long used(List<RingMetrics> rings) {
        return rings.stream().mapToLong(RingMetrics::usedSlots).sum();
    }
}
