package dev.tailrace.cli.stored;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tailrace.checkpoint.Checkpoints;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.row.Schema;
import dev.tailrace.files.Csv;
import dev.tailrace.files.FileSink;
import dev.tailrace.files.Json;
import dev.tailrace.files.Rollover;
import dev.tailrace.operators.Pipeline;
import dev.tailrace.operators.RowStream;
import dev.tailrace.operators.Sinks;
import dev.tailrace.parquet.Parquet;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;

/** A job to rolling files, Parquet parts and a gzipped file. At the crash each holds results from after the checkpoint. */
final class SinkJob {
    static final String NAME = "sinks";

    private static final int ROWS_PER_PART = 10;
    private static final int CHECKPOINT = 15;
    private static final int CRASH = 37;
    private static final int END = 50;
    private static final Schema ID = Schema.builder().int64("id").build();

    private final Path folder;
    private final Path rolled;
    private final Path parts;
    private final Path gzipped;

    SinkJob(Path folder) {
        this.folder = folder;
        rolled = folder.resolve("rolled");
        parts = folder.resolve("parts");
        gzipped = folder.resolve("ids.jsonl.gz");
    }

    Job start() throws IOException {
        Files.createDirectories(rolled);
        Pipeline pipeline = Pipeline.named(NAME);
        RowStream ids = pipeline.input("in", ID);
        Stream.of("rolled", "parts", "gzipped").forEach(ids::output);
        return pipeline.start(JobOptions.builder()
                .inline()
                .checkpoints(Checkpoints.in(folder.resolve("state")).onDemandOnly())
                .sink(
                        "rolled",
                        Csv.sinkBuilder(rolled.resolve("ids.csv"))
                                .rolling(Rollover.builder().rows(ROWS_PER_PART).build())
                                .build())
                .sink(
                        "parts",
                        Parquet.partsBuilder(parts).rowsPerPart(ROWS_PER_PART).build())
                .sink("gzipped", FileSink.builder(gzipped, Json.format()).gzip().build())
                .build());
    }

    /** Leaves the job running, with a rolling file and a part unfinished. */
    Job runToCrash() throws IOException {
        Job job = start();
        publish(job, 0, CHECKPOINT);
        job.checkpoint();
        publish(job, CHECKPOINT, CRASH);
        job.poll();
        return job;
    }

    /** Publishes the rest, and returns what the sinks then hold. Where one part ends and the next starts is left out. */
    List<String> finish(Job job) throws IOException {
        publish(job, CRASH, END);
        job.finish();
        job.close();
        List<String> lines = new ArrayList<>();
        for (Path file : list(rolled, "ids-\\d{10}\\.csv")) {
            Files.readAllLines(file).stream().skip(1).forEach(line -> lines.add("rolled " + line));
        }
        for (Path file : list(parts, "part-000001-\\d{18}-\\d{18}\\.parquet")) {
            Pipeline reader = Pipeline.named("reader");
            reader.input("in", ID).to(Sinks.forEach(row -> lines.add("parts " + Results.text(row))));
            reader.run(JobOptions.builder()
                    .inline()
                    .source("in", Parquet.source(file))
                    .build());
        }
        list(parts, ".*\\.draft").forEach(file -> lines.add("left behind " + file.getFileName()));
        list(rolled, ".*\\.part").forEach(file -> lines.add("left behind " + file.getFileName()));
        try (InputStream text = new GZIPInputStream(Files.newInputStream(gzipped))) {
            new String(text.readAllBytes(), UTF_8).lines().forEach(line -> lines.add("gzipped " + line));
        }
        return lines;
    }

    private static void publish(Job job, long from, long to) {
        for (long id = from; id < to; id++) {
            job.publisher("in").publish(ID.newRow().setObject("id", id));
        }
    }

    private static List<Path> list(Path directory, String names) throws IOException {
        try (Stream<Path> files = Files.list(directory)) {
            return files.filter(file -> file.getFileName().toString().matches(names))
                    .sorted()
                    .toList();
        }
    }
}
