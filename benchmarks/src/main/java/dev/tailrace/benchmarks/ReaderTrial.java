package dev.tailrace.benchmarks;

import dev.tailrace.core.io.Sink;
import dev.tailrace.core.io.Source;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.row.Schema;
import dev.tailrace.feeds.Fix;
import dev.tailrace.feeds.Itch;
import dev.tailrace.files.Csv;
import dev.tailrace.files.Json;
import dev.tailrace.operators.Pipeline;
import dev.tailrace.parquet.Parquet;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;

/**
 * The rate and the garbage of the reader of each format, in an inline job that only counts the rows. The best of several
 * passes counts, and opening the file is part of it.
 */
final class ReaderTrial {
    static final long DEFAULT_ROWS = 5_000_000;

    private static final int PASSES = 4;
    private static final Schema TRADE = Schema.builder()
            .timestamp("time")
            .string("symbol")
            .decimal("price", 2)
            .int64("qty")
            .build();

    private final long rows;

    ReaderTrial(long rows) {
        if (rows < 1) {
            throw new IllegalArgumentException("There are %d rows. Give 1 or more.".formatted(rows));
        }
        this.rows = rows;
    }

    /** One line of JSON for each format. */
    String run() {
        try (Scratch scratch = Scratch.create()) {
            List<String> lines = new ArrayList<>();
            Path file = scratch.path().resolve("tape");
            Path parquet = scratch.path().resolve("tape.parquet");
            TapeFiles.itch(file, rows);
            lines.add(measure("itch", file, Itch.EVENT, () -> Itch.source(file, TapeFiles.DAY)));
            TapeFiles.fix(file, rows);
            lines.add(measure("fix", file, Fix.EXECUTION, () -> Fix.source(file, Fix.executionReports())));
            TapeFiles.json(file, rows);
            lines.add(measure("json", file, TRADE, () -> Json.source(file)));
            Tape.writeCsv(file, rows, Long.MAX_VALUE);
            lines.add(measure("csv", file, TRADE, () -> Csv.source(file)));
            copy(TRADE, Csv.source(file), Parquet.sink(parquet));
            lines.add(measure("parquet", parquet, TRADE, () -> Parquet.source(parquet)));
            return String.join("\n", lines);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private String measure(String format, Path file, Schema schema, Supplier<Source> source) throws IOException {
        var threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        long nanos = Long.MAX_VALUE;
        long cpuNanos = Long.MAX_VALUE;
        long garbage = Long.MAX_VALUE;
        for (int pass = 0; pass < PASSES; pass++) {
            long[] count = {0};
            long allocated = threads.getCurrentThreadAllocatedBytes();
            long cpu = threads.getCurrentThreadCpuTime();
            long start = System.nanoTime();
            copy(schema, source.get(), (row, context) -> count[0]++);
            nanos = Math.min(nanos, System.nanoTime() - start);
            cpuNanos = Math.min(cpuNanos, threads.getCurrentThreadCpuTime() - cpu);
            garbage = Math.min(garbage, threads.getCurrentThreadAllocatedBytes() - allocated);
            if (count[0] != rows) {
                throw new IllegalStateException("The %s reader gave %d rows of %d.".formatted(format, count[0], rows));
            }
        }
        return String.format(
                Locale.ROOT,
                "{\"reader\":\"%s\",\"rows\":%d,\"rows_per_s\":%.0f,\"mb_per_s\":%.0f,\"cpu_ns_per_row\":%.1f,\"allocated_bytes_per_row\":%.2f}",
                format,
                rows,
                rows * 1e9 / nanos,
                Files.size(file) * 1e3 / nanos,
                (double) cpuNanos / rows,
                (double) garbage / rows);
    }

    private static void copy(Schema schema, Source source, Sink sink) {
        Pipeline pipeline = Pipeline.named("readers");
        pipeline.input("in", schema).output("out");
        try (Job job = pipeline.start(JobOptions.builder()
                .inline()
                .source("in", source)
                .sink("out", sink)
                .build())) {
            job.finish();
        }
    }
}
