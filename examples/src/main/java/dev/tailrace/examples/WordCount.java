package dev.tailrace.examples;

import static dev.tailrace.operators.Aggregates.count;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofMinutes;

import dev.tailrace.core.job.EventTime;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.GroupedStream;
import dev.tailrace.operators.Pipeline;
import dev.tailrace.operators.RowStream;
import dev.tailrace.operators.Sinks;
import dev.tailrace.operators.Windows;
import java.time.Instant;
import java.util.Arrays;

/** One count of words in each of the four output modes. */
public final class WordCount {
    public record Line(Instant at, String text) {}

    public record Word(String word) {}

    private WordCount() {}

    static Pipeline pipeline() {
        Pipeline pipeline = Pipeline.named("word-count");
        GroupedStream words = pipeline.input("lines", Schema.of(Line.class), EventTime.of("at"))
                .flatMap(
                        Line.class,
                        Word.class,
                        line -> Arrays.stream(line.text().split(" +", -1))
                                .map(Word::new)
                                .toList())
                .groupBy("word");
        RowStream counts = words.aggregate(count());
        counts.output("update");
        counts.output("retract");
        counts.output("complete");
        // A running count is never final, so it cannot be appended. That of a window can.
        words.window(Windows.tumbling(ofMinutes(1)))
                .aggregate(count())
                .select("word", "count")
                .output("append");
        return pipeline;
    }

    public static void main(String[] args) {
        JobOptions options = JobOptions.builder()
                .sink("update", Sinks.updates((row, context) -> System.out.println("update: " + row)))
                .sink("retract", Sinks.changelog((row, context) -> System.out.println("retract: " + row)))
                .sink("complete", Sinks.complete(ofDays(1), rows -> System.out.println("complete: " + rows)))
                .sink("append", Sinks.forEach(row -> System.out.println("append: " + row)))
                .build();
        try (Job job = pipeline().start(options)) {
            job.publisher("lines").publish(new Line(Instant.parse("2027-01-15T12:00:00Z"), "buy sell"));
            job.publisher("lines").publish(new Line(Instant.parse("2027-01-15T12:00:30Z"), "buy"));
            job.finish();
        }
    }
}
