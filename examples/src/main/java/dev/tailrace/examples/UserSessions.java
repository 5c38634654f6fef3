package dev.tailrace.examples;

import static dev.tailrace.operators.Aggregates.count;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;

import dev.tailrace.core.job.EventTime;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.job.Publisher;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.Firing;
import dev.tailrace.operators.Pipeline;
import dev.tailrace.operators.Sinks;
import dev.tailrace.operators.Trigger;
import dev.tailrace.operators.Windows;
import java.time.Instant;

/** Each user's sessions: a guess every two clicks, a result when the session ends, and a correction for each late click. */
public final class UserSessions {
    public record Click(Instant at, String user) {}

    private UserSessions() {}

    static Pipeline pipeline() {
        Pipeline pipeline = Pipeline.named("user-sessions");
        pipeline.input("clicks", Schema.of(Click.class), EventTime.of("at"))
                .groupBy("user")
                .window(Windows.sessions(ofMinutes(5))
                        .trigger(Trigger.atWatermark().early(Firing.everyRows(2)))
                        .allowLateness(ofHours(1))
                        .withPaneColumns())
                .aggregate(count().as("clicks"))
                .output("sessions");
        return pipeline;
    }

    public static void main(String[] args) {
        try (Job job = pipeline()
                .start(JobOptions.builder().sink("sessions", Sinks.console()).build())) {
            Publisher clicks = job.publisher("clicks");
            Instant noon = Instant.parse("2027-01-15T12:00:00Z");
            clicks.publish(new Click(noon, "u1"));
            clicks.publish(new Click(noon.plus(ofMinutes(1)), "u1"));
            clicks.publish(new Click(noon.plus(ofMinutes(9)), "u1"));
            clicks.publish(new Click(noon.plus(ofMinutes(20)), "u2"));
            clicks.publish(new Click(noon.plus(ofMinutes(5)), "u1")); // Late, and it joins both of u1's sessions.
            job.finish();
        }
    }
}
