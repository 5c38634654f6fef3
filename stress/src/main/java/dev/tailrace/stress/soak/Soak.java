package dev.tailrace.stress.soak;

import static java.time.Duration.ofSeconds;
import static java.util.stream.Collectors.joining;

import dev.tailrace.checkpoint.Checkpoints;
import dev.tailrace.checkpoint.ChronicleQueues;
import dev.tailrace.core.job.CheckpointMetrics;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.job.OperatorMetrics;
import dev.tailrace.operators.Pipeline;
import dev.tailrace.operators.Sinks;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Runs {@link Churn} for the minutes given, 20 by default. Prints each sample and a verdict, and exits with 1 on a fault. */
public final class Soak {
    private static final int BURSTS_PER_SECOND = 4;
    private static final int SECONDS_PER_SAMPLE = 7;
    private static final int MIB = 1024;

    private final Path state;
    private final Path results;
    private final Tally expected = new Tally();
    private final Tally actual = new Tally();

    private Soak(Path folder) {
        state = folder.resolve("state");
        results = folder.resolve("results");
    }

    public static void main(String[] arguments) throws Exception {
        Duration length = Duration.ofMinutes(arguments.length > 0 ? Long.parseLong(arguments[0]) : 20);
        Path folder = Files.createTempDirectory("tailrace-soak");
        boolean passed;
        try {
            passed = new Soak(folder).run(length);
        } finally {
            delete(folder);
        }
        System.out.println(passed ? "PASSED" : "FAILED");
        System.exit(passed ? 0 : 1);
    }

    private boolean run(Duration length) throws Exception {
        JobOptions options = JobOptions.builder()
                .parallelism(2)
                // Small segments, so that a run makes and deletes many.
                .checkpoints(Checkpoints.in(state).every(ofSeconds(1)).segmentBytes(2 << 20))
                .sink("results", ChronicleQueues.sink(results))
                .build();
        try (Job job = Churn.pipeline().start(options);
                Job reader = startReader()) {
            List<Gauge> gauges = gauges(job);
            Orders orders = new Orders(job);
            feed(orders, length, gauges);
            job.finish();
            reader.await();

            System.out.println(Gauge.HEADING);
            gauges.forEach(gauge -> System.out.println(gauge.summary()));
            CheckpointMetrics checkpoints = job.metrics().checkpoints();
            Duration cpu = ProcessHandle.current().info().totalCpuDuration().orElseThrow();
            System.out.printf(
                    "%d rows, %d checkpoints, %d failed, %.2f of a core%nexpected %s%nactual   %s%n",
                    orders.rows(),
                    checkpoints.completed(),
                    checkpoints.failed(),
                    (double) cpu.toMillis() / length.toMillis(),
                    expected.totals(),
                    actual.totals());
            return gauges.stream().allMatch(Gauge::isFlat)
                    && checkpoints.completed() > 1
                    && checkpoints.failed() == 0
                    && actual.totals().equals(expected.totals());
        }
    }

    /** A second job follows the output log, so the results that are checked are those that were stored. */
    private Job startReader() {
        Pipeline pipeline = Pipeline.named("reader");
        pipeline.input("results", Churn.RESULT)
                .to(Sinks.forEach(row -> actual.add(
                        row.get(Churn.STEP).toString(), row.get(Churn.ID).toString(), row.get(Churn.VALUE), 1)));
        return pipeline.start(JobOptions.builder()
                .source("results", ChronicleQueues.source(results))
                .build());
    }

    private List<Gauge> gauges(Job job) {
        return List.of(
                new Gauge("heap after GC (KiB)", MIB / 2, Resources::liveHeapKiB),
                new Gauge("JVM committed (KiB)", 4 * MIB, Resources::trackedKiB),
                new Gauge("resident anonymous (KiB)", 8 * MIB, () -> Resources.status("RssAnon")),
                new Gauge("resident in all (KiB)", 24 * MIB, () -> Resources.status("VmRSS")),
                new Gauge("mapped regions", 8, Resources::mappings),
                new Gauge("threads", 0, () -> Resources.status("Threads")),
                new Gauge("file handles", 2, Resources::handles),
                new Gauge("state on disk (KiB)", 8 * MIB, () -> Resources.diskKiB(state)),
                new Gauge("output on disk (KiB)", 16 * MIB, () -> Resources.diskKiB(results)),
                new Gauge(
                        "state entries",
                        5_000,
                        () -> job.metrics().operators().stream()
                                .mapToLong(OperatorMetrics::stateEntries)
                                .sum()));
    }

    private void feed(Orders orders, Duration length, List<Gauge> gauges) throws Exception {
        System.out.println(gauges.stream().map(Gauge::name).collect(joining(",", "second,", "")));
        long start = System.nanoTime();
        long order = 0;
        for (long burst = 1; burst <= length.toSeconds() * BURSTS_PER_SECOND; burst++) {
            for (; order < burst * Orders.PER_SECOND / BURSTS_PER_SECOND; order++) {
                orders.publish(order);
                Churn.expect(order, expected);
            }
            TimeUnit.NANOSECONDS.sleep(start + burst * 1_000_000_000 / BURSTS_PER_SECOND - System.nanoTime());
            if (burst % (SECONDS_PER_SAMPLE * BURSTS_PER_SECOND) == 0) {
                deleteOldOutput();
                StringBuilder line = new StringBuilder().append(burst / BURSTS_PER_SECOND);
                for (Gauge gauge : gauges) {
                    line.append(',').append(gauge.sample());
                }
                System.out.println(line);
            }
        }
    }

    /** Output is the user's to delete. This keeps the segment in use, the one made ahead, and the one before. */
    private void deleteOldOutput() throws IOException {
        try (Stream<Path> files = Files.list(results)) {
            for (Path segment : files.filter(
                            file -> file.getFileName().toString().startsWith("output-"))
                    .sorted(Comparator.reverseOrder())
                    .skip(3)
                    .toList()) {
                delete(segment);
            }
        }
    }

    private static void delete(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }
}
