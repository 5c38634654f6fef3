package dev.tailrace.monitor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.checkpoint.Checkpoints;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobOptions;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MetersTest {
    @Test
    void theBinderCountsWhatWasPublished() throws Exception {
        MeterRegistry registry = new SimpleMeterRegistry();
        try (Job job = Desk.start(
                        JobOptions.builder().sampleLatency(1).ringSlots(64).clock(() -> 75_000_000_000L));
                JobMeters meters = new JobMeters(job, Map.of("desk", "rates"))) {
            meters.bindTo(registry);
            Desk.publishFive(job);
            Eventually.holds(
                    "every row is timed",
                    () -> registry.get("tailrace.latency.samples")
                                    .functionCounter()
                                    .count()
                            == 5);
            Eventually.holds("the late row is counted", () -> rows(registry, "late", "bars") == 1);

            assertThat(rows(registry, "in", "traded")).isEqualTo(5);
            assertThat(rows(registry, "out", "traded")).isEqualTo(4);
            assertThat(rows(registry, "in", "chart")).isEqualTo(1);
            assertThat(gauge(registry, "operator.watermark.lag", "operator", "bars"))
                    .isEqualTo(60);
            assertThat(gauge(registry, "job.problems", "topic", "dropped")).isEqualTo(1);
            assertThat(gauge(registry, "latency.percentile", "phi", "0.99")).isPositive();
            // This ring was made after the binding.
            assertThat(gauge(registry, "ring.capacity", "to", "stage-1")).isEqualTo(64);
            assertThat(gauge(registry, "job.running", "desk", "rates")).isEqualTo(1);

            job.finish();
            Eventually.holds("the end shows", () -> gauge(registry, "job.running", "pipeline", "desk") == 0);
        }
        assertThat(registry.getMeters()).isEmpty();
    }

    @Test
    void twoJobsOfOneNameNeedTheirOwnTags() {
        MeterRegistry registry = new SimpleMeterRegistry();
        try (Job first = Desk.start(JobOptions.builder());
                Job second = Desk.start(JobOptions.builder());
                JobMeters north = new JobMeters(first, Map.of("desk", "north"));
                JobMeters same = new JobMeters(second, Map.of("desk", "north"));
                JobMeters south = new JobMeters(second, Map.of("desk", "south"))) {
            north.bindTo(registry);
            assertThatThrownBy(() -> same.bindTo(registry)).hasMessageContaining("give each its own tags");
            south.bindTo(registry);
            assertThat(registry.get("tailrace.job.running").gauges()).hasSize(2);
        }
    }

    @Test
    void ourPrometheusTextSaysWhatMicrometersDoes(@TempDir Path folder) throws Exception {
        PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
        JobOptions.Builder options =
                JobOptions.builder().sampleLatency(1).parallelism(2).checkpoints(Checkpoints.in(folder));
        try (Job job = Desk.start("desk \"1\"", Desk.AWKWARD, (row, context) -> {}, options)) {
            Desk.publishFive(job);
            job.finish();
            try (Monitor monitor = Desk.watch(job);
                    JobMeters meters = new JobMeters(job)) {
                meters.bindTo(registry);
                String ours = Reply.get(monitor, "/metrics").body();
                String theirs = registry.scrape();

                assertThat(samples(ours)).hasSizeGreaterThan(50).isEqualTo(samples(theirs));
                assertThat(comments(ours)).containsExactlyInAnyOrderElementsOf(comments(theirs));
                assertThat(ours)
                        .contains(
                                "tailrace_operator_rows_in_total{operator=\"trades\",pipeline=\"desk \\\"1\\\"\"} 5\n");
            }
        }
    }

    @Test
    void percentilesForgetWhatIsOverAMinuteOld() {
        RecentLatency recent = new RecentLatency();
        try (Job job = Desk.start(JobOptions.builder().inline().sampleLatency(1))) {
            for (int second = 0; second < 200; second++) {
                Desk.publish(job, second, 1);
                long samples = recent.of(second * 1_000_000_000L, job.metrics().latency())
                        .samples();
                assertThat(samples).isBetween(Math.min(second + 1L, 60), Math.min(second + 1L, 70));
            }
        }
    }

    /** All but the one that grows between two readings. */
    private static Map<String, Double> samples(String text) {
        return text.lines()
                .filter(line -> !line.startsWith("#") && !line.startsWith("tailrace_checkpoint_age"))
                .collect(Collectors.toMap(
                        line -> line.substring(0, line.lastIndexOf(' ')),
                        line -> Double.valueOf(line.substring(line.lastIndexOf(' ') + 1))));
    }

    private static List<String> comments(String text) {
        return text.lines().filter(line -> line.startsWith("#")).toList();
    }

    private static double rows(MeterRegistry registry, String which, String operator) {
        return registry.get("tailrace.operator.rows." + which)
                .tag("operator", operator)
                .functionCounter()
                .count();
    }

    private static double gauge(MeterRegistry registry, String name, String tag, String value) {
        return registry.get("tailrace." + name).tag(tag, value).gauge().value();
    }
}
