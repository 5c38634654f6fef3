package dev.tailrace.checkpoint;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.row.Int64Field;
import dev.tailrace.core.row.Schema;
import dev.tailrace.files.FileSource;
import dev.tailrace.files.Json;
import dev.tailrace.operators.Pipeline;
import dev.tailrace.operators.RowStream;
import dev.tailrace.operators.Sinks;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Kills a JVM that copies JSON Lines, with two rows to a line. */
@Timeout(300)
class JsonKillTest {
    private static final int LINES = 30_000;
    private static final String REACHED = "reached";

    @Test
    void eachRowIsWrittenOnce(@TempDir Path folder) throws Exception {
        Files.write(
                folder.resolve("in.jsonl"),
                IntStream.range(0, LINES)
                        .mapToObj(i -> "{\"ids\":[%d,%d]}".formatted(2 * i, 2 * i + 1))
                        .toList());
        for (long mark : new long[] {15_001, 40_000, Long.MAX_VALUE}) {
            Process child = start(folder, mark);
            try (BufferedReader output = child.inputReader(UTF_8)) {
                String said =
                        output.lines().takeWhile(line -> !line.equals(REACHED)).collect(Collectors.joining("\n"));
                if (mark != Long.MAX_VALUE) {
                    child.destroyForcibly();
                }
                assertThat(child.waitFor()).as(said).isEqualTo(mark == Long.MAX_VALUE ? 0 : 128 + 9);
            } finally {
                child.destroyForcibly();
            }
        }
        assertThat(Files.readAllLines(folder.resolve("out.jsonl")))
                .isEqualTo(IntStream.range(0, 2 * LINES)
                        .mapToObj(id -> "{\"id\":" + id + "}")
                        .toList());
    }

    private static Process start(Path folder, long mark) throws IOException {
        return new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+UseSerialGC",
                        "-Xmx256m",
                        "--add-opens=java.base/java.lang.reflect=ALL-UNNAMED",
                        "--add-exports=java.base/sun.nio.ch=ALL-UNNAMED",
                        "--add-exports=java.base/jdk.internal.ref=ALL-UNNAMED",
                        "-Dchronicle.analytics.disable=true",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Copy.class.getName(),
                        folder.toString(),
                        Long.toString(mark))
                .redirectErrorStream(true)
                .start();
    }

    /** Stalls at a given row, so that it cannot finish before it is killed. */
    static final class Copy {
        private Copy() {}

        public static void main(String[] arguments) {
            Path folder = Path.of(arguments[0]);
            long mark = Long.parseLong(arguments[1]);
            Schema schema = Schema.builder().int64("id").build();
            Int64Field id = schema.int64Field("id");
            Pipeline pipeline = Pipeline.named("copy");
            RowStream rows = pipeline.input("in", schema);
            rows.output("out");
            rows.to(Sinks.forEach(row -> {
                if (row.get(id) >= mark) {
                    System.out.println(REACHED);
                    ProcessHandle.current().parent().orElseThrow().onExit().join();
                }
            }));
            pipeline.run(JobOptions.builder()
                    .checkpoints(Checkpoints.in(folder.resolve("state")).every(ofMillis(20)))
                    .source(
                            "in",
                            FileSource.builder(
                                            folder.resolve("in.jsonl"),
                                            Json.formatBuilder()
                                                    .column("id", "ids[]")
                                                    .build())
                                    .build())
                    .sink("out", Json.sink(folder.resolve("out.jsonl")))
                    .build());
        }
    }
}
