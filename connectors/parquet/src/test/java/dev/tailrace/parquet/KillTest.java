package dev.tailrace.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.checkpoint.Checkpoints;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.row.Int64Field;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.Pipeline;
import java.io.BufferedReader;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KillTest {
    private static final int ROWS = 60_000;
    private static final Schema SCHEMA =
            Schema.builder().int64("i").string("label").build();

    @TempDir
    Path folder;

    @Test
    void fileToPartsSurvivesRepeatedKills() throws Exception {
        String input = "copy (select i, 'row ' || i as label from range(%d) t(i)) to '%s' (row_group_size 4096)";
        Duck.run(input.formatted(ROWS, folder.resolve("in.parquet")));
        String summary =
                "select count(*), count(distinct i), max(i) + 1, count(*) filter (label = 'row ' || i) from '%s/out/*.parquet'"
                        .formatted(folder);
        for (int mark : new int[] {9_000, 23_000, 41_000}) {
            killAt(mark);
            // Whenever it dies, what is visible is whole, and is the start of the output.
            assertThat(Arrays.stream(Duck.run(summary).split("\\|", -1)).distinct())
                    .hasSize(1);
        }

        byte[] original = Files.readAllBytes(folder.resolve("in.parquet"));
        Duck.run(input.formatted(ROWS + 1, folder.resolve("in.parquet")));
        assertThatThrownBy(() -> run(folder, ROWS)).hasStackTraceContaining("has changed");
        Files.write(folder.resolve("in.parquet"), original);

        run(folder, ROWS);
        assertThat(Duck.run(summary)).isEqualTo("60000|60000|60000|60000");
        assertThat(folder.resolve("out")).isDirectoryNotContaining("glob:**.draft");
    }

    @Test
    void aSecondWriterIsRefusedAndSoIsOneFileWithCheckpoints() {
        Pipeline pipeline = pipeline(ROWS);
        try (Job first = pipeline.start(
                JobOptions.builder().sink("out", Parquet.parts(folder)).build())) {
            assertThatThrownBy(() -> pipeline.start(JobOptions.builder()
                            .sink("out", Parquet.parts(folder))
                            .build()))
                    .hasStackTraceContaining("another sink");
            first.finish();
        }
        JobOptions options = JobOptions.builder()
                .checkpoints(Checkpoints.in(folder.resolve("state")))
                .sink("out", Parquet.sink(folder.resolve("a.parquet")))
                .build();
        assertThatThrownBy(() -> pipeline.start(options)).hasStackTraceContaining("Use Parquet.parts");
    }

    private void killAt(int mark) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC"));
        ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                .filter(flag -> flag.startsWith("--add-"))
                .forEach(command::add);
        command.addAll(List.of(
                "-cp", System.getProperty("java.class.path"), KillTest.class.getName(), folder.toString(), "" + mark));
        Process child = new ProcessBuilder(command).redirectErrorStream(true).start();
        try (BufferedReader output = child.inputReader(UTF_8)) {
            List<String> before = new ArrayList<>();
            assertThat(output.lines().peek(before::add).anyMatch("reached"::equals))
                    .as("%s", before)
                    .isTrue();
        } finally {
            child.destroyForcibly().onExit().join();
        }
    }

    public static void main(String[] arguments) {
        run(Path.of(arguments[0]), Long.parseLong(arguments[1]));
    }

    private static void run(Path folder, long mark) {
        pipeline(mark)
                .run(JobOptions.builder()
                        .ringSlots(1024)
                        .checkpoints(Checkpoints.in(folder.resolve("state")).every(ofMillis(30)))
                        .source("in", Parquet.source(folder.resolve("in.parquet")))
                        .sink(
                                "out",
                                Parquet.partsBuilder(folder.resolve("out"))
                                        .rowsPerPart(1500)
                                        .build())
                        .build());
    }

    /** Goes at a feed's pace, so that checkpoints fall among the rows, and says when it has reached the mark. */
    private static Pipeline pipeline(long mark) {
        Pipeline pipeline = Pipeline.named("copy");
        Int64Field index = SCHEMA.int64Field("i");
        pipeline.input("in", SCHEMA)
                .filter(row -> {
                    if (row.get(index) == mark) {
                        System.out.println("reached");
                    }
                    if (row.get(index) % 50 == 0) {
                        LockSupport.parkNanos(1_000_000);
                    }
                    return true;
                })
                .output("out");
        return pipeline;
    }
}
