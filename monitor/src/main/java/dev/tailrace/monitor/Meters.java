package dev.tailrace.monitor;

import static dev.tailrace.monitor.Reading.seconds;
import static dev.tailrace.monitor.Series.counter;
import static dev.tailrace.monitor.Series.gauge;

import dev.tailrace.core.job.CheckpointMetrics;
import dev.tailrace.core.job.Diagnosis;
import dev.tailrace.core.job.JobState;
import dev.tailrace.core.job.LatencyMetrics;
import dev.tailrace.core.job.OperatorMetrics;
import dev.tailrace.core.job.RingMetrics;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.ObjDoubleConsumer;

/** The one list of meters, for Micrometer and for Prometheus. A value that is not known is NaN. */
final class Meters {
    /** Not "job", which Prometheus gives to whatever it scrapes. */
    static final String JOB_TAG = "pipeline";

    static final Series RUNNING = gauge("job.running", "", "1 until the job has ended or failed");

    private static final String SECONDS = "seconds";
    private static final String BYTES = "bytes";
    private static final Map<String, Double> PERCENTILES =
            Map.of("0.5", 50.0, "0.9", 90.0, "0.99", 99.0, "0.999", 99.9);

    private final Map<Series, Double> values = new LinkedHashMap<>();
    private final String job;

    private Meters(String job) {
        this.job = job;
    }

    static Map<Series, Double> of(Reading reading, LatencyMetrics recent) {
        Meters meters = new Meters(reading.job());
        meters.addJob(reading);
        reading.metrics().operators().forEach(meters::addOperator);
        reading.metrics().rings().forEach(meters::addRing);
        meters.addCheckpoints(reading.metrics().checkpoints());
        if (recent.oneIn() > 0) {
            meters.addLatency(reading.metrics().latency(), recent);
        }
        return meters.values;
    }

    private void addJob(Reading reading) {
        add(RUNNING, reading.isLast() ? 0 : 1);
        add(gauge("job.failed", "", "1 once the job has failed"), reading.state() == JobState.FAILED ? 1 : 0);
        for (Diagnosis.Topic topic : Diagnosis.Topic.values()) {
            long problems = reading.diagnosis().findings().stream()
                    .filter(finding -> finding.isProblem() && finding.topic() == topic)
                    .count();
            add(
                    gauge("job.problems", "", "Problems in the diagnosis")
                            .tagged("topic", topic.name().toLowerCase(Locale.ROOT)),
                    (double) problems);
        }
    }

    private void addOperator(OperatorMetrics step) {
        ObjDoubleConsumer<Series> of = (meter, value) -> add(meter.tagged("operator", step.name()), value);
        of.accept(counter("operator.rows.in", "", "Rows taken"), (double) step.rowsIn());
        of.accept(counter("operator.rows.out", "", "Rows given"), (double) step.rowsOut());
        of.accept(counter("operator.rows.late", "", "Rows left out as late"), (double) step.lateRows());
        of.accept(counter("operator.rows.skipped", "", "Rows that had nothing to act on"), (double) step.skippedRows());
        of.accept(counter("operator.rows.bad", "", "Records that were diverted"), (double) step.badRecords());
        of.accept(
                gauge("operator.watermark.lag", SECONDS, "How far the watermark is behind the clock"),
                step.watermarkLag().map(Reading::seconds).orElse(Double.NaN));
        of.accept(
                gauge("operator.state.keys", "", "Distinct keys with state, estimated"), (double) step.estimatedKeys());
        of.accept(gauge("operator.state.entries", "", "Entries in keyed state"), (double) step.stateEntries());
        of.accept(gauge("operator.state.size", BYTES, "The size of keyed state"), (double) step.stateBytes());
        of.accept(gauge("operator.timers", "", "Timers and open windows"), (double) step.timers());
    }

    private void addRing(RingMetrics ring) {
        ObjDoubleConsumer<Series> of =
                (meter, value) -> add(meter.tagged("from", ring.from()).tagged("to", ring.to()), value);
        of.accept(gauge("ring.capacity", "", "Slots in the ring"), ring.slots());
        of.accept(gauge("ring.used", "", "Slots in use"), ring.usedSlots());
        of.accept(
                counter("ring.blocked", SECONDS, "The time that the writer has waited for room"),
                seconds(ring.blocked()));
        of.accept(counter("ring.offers.refused", "", "Offers that found the ring full"), (double) ring.refusedOffers());
    }

    private void addCheckpoints(CheckpointMetrics checkpoints) {
        Optional<CheckpointMetrics.Attempt> last = checkpoints.history().stream()
                .filter(attempt -> !attempt.failed())
                .reduce((older, newer) -> newer);
        add(counter("checkpoint.completed", "", "Checkpoints written"), (double) checkpoints.completed());
        add(counter("checkpoint.failed", "", "Checkpoints that failed or overran"), (double) checkpoints.failed());
        add(counter("checkpoint.written", BYTES, "What all checkpoints wrote"), (double) checkpoints.bytesWritten());
        add(
                gauge("checkpoint.age", SECONDS, "The age of the newest good checkpoint"),
                checkpoints.lastId() == 0 ? Double.NaN : seconds(checkpoints.age()));
        add(
                gauge("checkpoint.size", BYTES, "What it wrote"),
                last.map(it -> (double) it.bytes()).orElse(Double.NaN));
        add(
                gauge("checkpoint.pause", SECONDS, "The longest that a stage stopped for it"),
                last.map(it -> seconds(it.pause())).orElse(Double.NaN));
        add(
                gauge("checkpoint.alignment", SECONDS, "How long its barrier took to pass every stage"),
                last.map(it -> seconds(it.alignment())).orElse(Double.NaN));
        add(
                gauge("checkpoint.duration", SECONDS, "From its barrier to its end"),
                last.map(it -> seconds(it.duration())).orElse(Double.NaN));
    }

    private void addLatency(LatencyMetrics total, LatencyMetrics recent) {
        boolean known = recent.samples() > 0;
        add(counter("latency.samples", "", "Rows timed from publish to sink"), (double) total.samples());
        new TreeMap<>(PERCENTILES)
                .forEach((phi, percent) -> add(
                        gauge("latency.percentile", SECONDS, "From publish to sink, in the last minute")
                                .tagged("phi", phi),
                        known ? seconds(recent.percentile(percent)) : Double.NaN));
        add(
                gauge("latency.max", SECONDS, "The longest from publish to sink, in the last minute"),
                known ? seconds(recent.max()) : Double.NaN);
    }

    private void add(Series meter, double value) {
        values.put(meter.tagged(JOB_TAG, job), value);
    }
}
