package dev.tailrace.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.Pipeline;
import dev.tailrace.operators.Sinks;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.slf4j.Logger;

/** The code of {@code docs/monitor.md}. */
class ManualTest {
    @Test
    void metersAreBoundAndTakenOut() {
        Pipeline pipeline = Pipeline.named("page");
        pipeline.input("trades", Schema.builder().int64("qty").build()).to(Sinks.memory());
        MeterRegistry registry = new SimpleMeterRegistry();
        try (Job job = pipeline.start()) {
            JobMeters meters = new JobMeters(job);
            meters.bindTo(registry);
            assertThat(registry.get("tailrace.job.running").gauge().value()).isOne();
            meters.close();
        }
        assertThat(registry.getMeters()).isEmpty();
    }

    /** Never run, since the default port may be taken. */
    static void thePage(Pipeline pipeline, Logger log) throws IOException {
        try (Job job = pipeline.start(JobOptions.builder().sampleLatency(64).build());
                Monitor monitor = Monitor.start(job)) {
            log.info("Watch it at {}", monitor.uri());
            job.await();
        }
    }
}
