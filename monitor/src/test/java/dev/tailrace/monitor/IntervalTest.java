package dev.tailrace.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.job.OperatorMetrics;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class IntervalTest {
    private static final long SECOND = 1_000_000_000;

    @Test
    void ratesAndSamplesAreThoseBetweenTheReadings() {
        try (Job job = Desk.start(JobOptions.builder().inline().sampleLatency(1))) {
            Desk.publish(job, 0, 1);
            Reading first = read(job, 10 * SECOND);
            Desk.publishFive(job);
            Interval interval = new Interval(first, read(job, 12 * SECOND));

            assertThat(interval.perSecond("traded", OperatorMetrics::rowsIn)).isEqualTo(2.5);
            assertThat(interval.perSecond("traded", OperatorMetrics::rowsOut)).isEqualTo(2);
            assertThat(interval.latency().samples()).isEqualTo(5);
            assertThat(new Interval(first, first).perSecond("traded", OperatorMetrics::rowsIn))
                    .isNaN();
        }
    }

    private static Reading read(Job job, long nanos) {
        return new Reading(job.name(), nanos, Instant.EPOCH, job.state(), job.metrics(), job.diagnose());
    }
}
