package dev.tailrace.examples;

import static dev.tailrace.operators.Aggregates.avg;
import static java.time.Duration.ofMinutes;

import dev.tailrace.core.job.EventTime;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.job.Publisher;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.Pipeline;
import dev.tailrace.operators.RowStream;
import dev.tailrace.operators.Sinks;
import dev.tailrace.operators.Windows;
import java.time.Instant;

/** Each device's average signal for each minute. A reading up to ten minutes late revises it, and a later one is set aside. */
public final class DeviceSignals {
    public record Reading(Instant at, String device, double signal) {}

    private DeviceSignals() {}

    static Pipeline pipeline() {
        Pipeline pipeline = Pipeline.named("device-signals");
        RowStream averages = pipeline.input("readings", Schema.of(Reading.class), EventTime.of("at"))
                .groupBy("device")
                .window(Windows.tumbling(ofMinutes(1)).allowLateness(ofMinutes(10)))
                .aggregate(avg("signal").as("signal"));
        averages.output("averages");
        averages.lateRows().output("too-late");
        return pipeline;
    }

    public static void main(String[] args) {
        JobOptions options = JobOptions.builder()
                .sink("averages", Sinks.updates((row, context) -> System.out.println(row)))
                .sink("too-late", Sinks.forEach(row -> System.out.println("too late: " + row)))
                .build();
        try (Job job = pipeline().start(options)) {
            Publisher readings = job.publisher("readings");
            Instant noon = Instant.parse("2027-01-15T12:00:00Z");
            readings.publish(new Reading(noon, "d1", -60));
            readings.publish(new Reading(noon.plusSeconds(300), "d1", -62));
            readings.publish(new Reading(noon.plusSeconds(20), "d1", -70));
            readings.publish(new Reading(noon.plusSeconds(900), "d1", -64));
            readings.publish(new Reading(noon.plusSeconds(40), "d1", -90));
            job.finish();
        }
    }
}
