package dev.tailrace.examples;

import static dev.tailrace.operators.Aggregates.count;
import static dev.tailrace.operators.Aggregates.countDistinct;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;

import dev.tailrace.core.job.EventTime;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.Pipeline;
import dev.tailrace.operators.Sinks;
import dev.tailrace.operators.Windows;
import java.time.Instant;

/** The views and visitors of each page over the last five minutes, once a minute. */
public final class PageViews {
    public record View(Instant at, String page, String visitor) {}

    private PageViews() {}

    static Pipeline pipeline() {
        Pipeline pipeline = Pipeline.named("page-views");
        pipeline.input("views", Schema.of(View.class), EventTime.of("at").delay(ofSeconds(30)))
                .groupBy("page")
                .window(Windows.sliding(ofMinutes(5), ofMinutes(1)))
                .aggregate(count().as("views"), countDistinct("visitor").as("visitors"))
                .select("window_end", "page", "views", "visitors")
                .output("counts");
        return pipeline;
    }

    public static void main(String[] args) {
        try (Job job = pipeline()
                .start(JobOptions.builder().sink("counts", Sinks.console()).build())) {
            Instant noon = Instant.parse("2027-01-15T12:00:00Z");
            job.publisher("views").publish(new View(noon, "/prices", "v1"));
            job.publisher("views").publish(new View(noon.plusSeconds(150), "/prices", "v1"));
            job.finish();
        }
    }
}
