package dev.tailrace.monitor;

import static dev.tailrace.monitor.Reading.seconds;

import dev.tailrace.core.internal.plan.Outline;
import dev.tailrace.core.job.CheckpointMetrics;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.LatencyMetrics;
import dev.tailrace.core.job.OperatorMetrics;
import dev.tailrace.core.job.RingMetrics;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What the page shows, as JSON. It has names, counts and times, and never the text of a failure. Immutable. */
final class Status {
    private final Outline outline;

    Status(Job job) {
        if (!(job instanceof Outline.Holder started)) {
            throw new IllegalArgumentException("The monitor needs the Job that start() returned, not a wrapper of it.");
        }
        outline = started.outline();
    }

    /** One point of each chart. */
    JsonObject point(Interval interval) {
        LatencyMetrics latency = interval.latency();
        boolean timed = latency.samples() > 0;
        return new JsonObject()
                .put("at", interval.last.at().toEpochMilli())
                .put("in", rate(interval, box -> box.inputs().isEmpty()))
                .put("out", rate(interval, box -> box.guarantee().isPresent()))
                .put("p50", timed ? seconds(latency.percentile(50)) : Double.NaN)
                .put("p99", timed ? seconds(latency.percentile(99)) : Double.NaN)
                .put("max", timed ? seconds(latency.max()) : Double.NaN)
                .put(
                        "lag",
                        boxes().filter(box -> box.inputs().isEmpty())
                                .flatMap(box -> interval.step(box.name()).watermarkLag().stream())
                                .mapToDouble(Reading::seconds)
                                .max()
                                .orElse(Double.NaN));
    }

    JsonObject of(Interval interval, List<String> points) {
        Reading now = interval.last;
        return new JsonObject()
                .put("name", now.job())
                .put("state", now.state().name().toLowerCase(Locale.ROOT))
                .put("at", now.at().toEpochMilli())
                .put("inline", outline.inline())
                .put("oneIn", now.metrics().latency().oneIn())
                .putObjects(
                        "diagnosis",
                        now.diagnosis().findings().stream()
                                .map(finding -> new JsonObject()
                                        .put(
                                                "topic",
                                                finding.topic()
                                                        .name()
                                                        .toLowerCase(Locale.ROOT)
                                                        .replace('_', ' '))
                                        .put("problem", finding.isProblem())
                                        .put("text", finding.text())))
                .putObjects(
                        "steps",
                        outline.segments().stream()
                                .flatMap(segment -> segment.boxes().stream().map(box -> step(interval, segment, box))))
                .putObjects("rings", now.metrics().rings().stream().map(ring -> ring(interval, ring)))
                .put("checkpoints", checkpoints(now.metrics().checkpoints()))
                .putWritten("history", points.stream());
    }

    private double rate(Interval interval, Predicate<Outline.Box> which) {
        return boxes().filter(which)
                .mapToDouble(box -> interval.perSecond(box.name(), OperatorMetrics::rowsIn))
                .sum();
    }

    private Stream<Outline.Box> boxes() {
        return outline.segments().stream().flatMap(segment -> segment.boxes().stream());
    }

    private JsonObject step(Interval interval, Outline.Segment segment, Outline.Box box) {
        OperatorMetrics step = interval.step(box.name());
        return new JsonObject()
                .put("name", box.name())
                .put("description", description(box))
                .put("stage", title(segment))
                .putTexts("inputs", box.inputs().stream().map(Outline.Arrow::from))
                .put("output", box.guarantee().isPresent())
                .put("inRate", interval.perSecond(box.name(), OperatorMetrics::rowsIn))
                .put("outRate", interval.perSecond(box.name(), OperatorMetrics::rowsOut))
                .put("rowsIn", step.rowsIn())
                .put("late", step.lateRows())
                .put("bad", step.badRecords())
                .put("skipped", step.skippedRows())
                .put("ended", step.watermark() == Long.MAX_VALUE)
                .put(
                        "watermark",
                        step.watermarkLag().isPresent()
                                ? (double) Math.floorDiv(step.watermark(), 1_000_000)
                                : Double.NaN)
                .put("lag", step.watermarkLag().map(Reading::seconds).orElse(Double.NaN))
                .put("entries", step.stateEntries())
                .put("bytes", step.stateBytes());
    }

    private static String description(Outline.Box box) {
        return Stream.of(
                        box.name().startsWith(box.kind()) ? "" : box.kind(),
                        box.inputs().size() == 1 && box.inputs().get(0).side() ? "of a side output" : "",
                        box.inputs().stream().anyMatch(Outline.Arrow::updating) ? "takes updates" : "",
                        box.unboundedState() ? "unbounded state" : "",
                        box.guarantee().orElse(""))
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining(", "));
    }

    private String title(Outline.Segment segment) {
        int threads = segment.stages().size();
        return "stage-" + segment.number()
                + (outline.inline() ? ", inline" : threads > 1 ? ", on " + threads + " threads" : "");
    }

    private JsonObject ring(Interval interval, RingMetrics ring) {
        return new JsonObject()
                .put("name", ring.from() + " → " + ring.to())
                .put(
                        "stage",
                        outline.segments().stream()
                                .filter(segment -> segment.stages().contains(ring.to()))
                                .map(this::title)
                                .findFirst()
                                .orElse(""))
                .put("slots", ring.slots())
                .put("fill", (double) ring.usedSlots() / ring.slots())
                .put("blocked", interval.blockedShare(ring))
                .put("refused", ring.refusedOffers());
    }

    private static JsonObject checkpoints(CheckpointMetrics checkpoints) {
        return new JsonObject()
                .put("completed", checkpoints.completed())
                .put("failed", checkpoints.failed())
                .put("age", checkpoints.lastId() == 0 ? Double.NaN : seconds(checkpoints.age()))
                .putObjects(
                        "history",
                        checkpoints.history().stream()
                                .map(attempt -> new JsonObject()
                                        .put("id", attempt.id())
                                        .put("at", attempt.at().toEpochMilli())
                                        .put("failed", attempt.failed())
                                        .put("bytes", attempt.bytes())
                                        .put("pause", seconds(attempt.pause()))
                                        .put("alignment", seconds(attempt.alignment()))
                                        .put("duration", seconds(attempt.duration()))));
    }
}
