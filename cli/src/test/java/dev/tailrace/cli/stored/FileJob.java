package dev.tailrace.cli.stored;

import static dev.tailrace.operators.Aggregates.sum;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofSeconds;

import dev.tailrace.checkpoint.Checkpoints;
import dev.tailrace.checkpoint.ChronicleQueues;
import dev.tailrace.core.io.Source;
import dev.tailrace.core.job.EventTime;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.row.Schema;
import dev.tailrace.files.Csv;
import dev.tailrace.operators.Pipeline;
import dev.tailrace.operators.RowStream;
import dev.tailrace.operators.Sinks;
import dev.tailrace.operators.Windows;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** A job from a CSV file to the two exactly-once sinks that keep their numbers in files. */
final class FileJob {
    static final String NAME = "files";
    static final int ROWS = 1_500;

    private static final Schema TRADE =
            Schema.builder().timestamp("ts").string("symbol").int64("qty").build();

    final Path input;
    final Path csv;

    private final Path folder;
    private final Pipeline pipeline = Pipeline.named(NAME);
    private final RowStream bars = pipeline.input("trades", TRADE, EventTime.of("ts"))
            .groupBy("symbol")
            .window(Windows.tumbling(ofSeconds(60)))
            .aggregate(sum("qty"));

    FileJob(Path folder) {
        this.folder = folder;
        input = folder.resolve("trades.csv");
        csv = folder.resolve("bars.csv");
        bars.output("csv");
        bars.output("queue");
    }

    void writeInput() throws IOException {
        StringBuilder text = new StringBuilder("ts,symbol,qty\n");
        for (int i = 0; i < ROWS; i++) {
            text.append(Instant.ofEpochSecond(1_700_000_000L + i) + ",S" + i * i % 11 + "," + i + "\n");
        }
        Files.writeString(input, text);
    }

    Job start(Source source, int parallelism) {
        return pipeline.start(JobOptions.builder()
                .parallelism(parallelism)
                // A job on a file keeps no journal unless it is asked to.
                .checkpoints(
                        Checkpoints.in(folder.resolve("state")).onDemandOnly().keepJournal(ofHours(1)))
                .source("trades", source)
                .sink("csv", Csv.sink(csv))
                .sink("queue", ChronicleQueues.sink(folder.resolve("queue")))
                .build());
    }

    /** Reads the rest of the input, and returns what both sinks then hold. */
    List<String> finish(Job job) throws IOException {
        job.await();
        job.close();
        List<String> lines = new ArrayList<>(Files.readAllLines(csv));
        Pipeline reader = Pipeline.named("reader");
        reader.input("bars", bars.schema()).to(Sinks.forEach(row -> lines.add(Results.text(row))));
        reader.run(JobOptions.builder()
                .source("bars", ChronicleQueues.source(folder.resolve("queue")))
                .build());
        return lines;
    }
}
