package dev.tailrace.examples;

import static dev.tailrace.operators.Aggregates.count;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;

import dev.tailrace.core.job.EventTime;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.row.Schema;
import dev.tailrace.files.Json;
import dev.tailrace.kafka.Kafka;
import dev.tailrace.operators.Firing;
import dev.tailrace.operators.Pipeline;
import dev.tailrace.operators.Sinks;
import dev.tailrace.operators.Trigger;
import dev.tailrace.operators.Windows;

/**
 * The views of each page over five minutes, sliding by one, printed whenever a count changes. It reads records such as
 * <code>{"at": "2027-01-15T12:00:10Z", "page": "/prices"}</code> until it is stopped.
 */
public final class KafkaPageViews {
    private static final Schema VIEW =
            Schema.builder().timestamp("at").string("page").build();

    private KafkaPageViews() {}

    static Pipeline pipeline() {
        Pipeline pipeline = Pipeline.named("kafka-page-views");
        // Without idleAfter, a partition with no views would keep every window open.
        pipeline.input("views", VIEW, EventTime.of("at").delay(ofSeconds(30)).idleAfter(ofMinutes(1)))
                .groupBy("page")
                .window(Windows.sliding(ofMinutes(5), ofMinutes(1)).trigger(Trigger.repeatedly(Firing.everyRow())))
                .aggregate(count().as("views"))
                .select("page", "window_start", "window_end", "views")
                .output("counts");
        return pipeline;
    }

    public static void main(String[] args) {
        if (args.length != 2) {
            System.err.println("Usage: examples/run KafkaPageViews HOST:PORT TOPIC");
            System.exit(2);
        }
        pipeline()
                .run(JobOptions.builder()
                        .source("views", Kafka.at(args[0]).source(Json.format(), args[1]))
                        .sink("counts", Sinks.updates((row, context) -> System.out.println(row)))
                        .build());
    }
}
