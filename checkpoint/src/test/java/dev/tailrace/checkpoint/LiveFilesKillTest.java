package dev.tailrace.checkpoint;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.core.io.Source;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.row.Schema;
import dev.tailrace.files.Content;
import dev.tailrace.files.Csv;
import dev.tailrace.files.DirectorySource;
import dev.tailrace.files.GrowingFileSource;
import dev.tailrace.files.Rollover;
import dev.tailrace.operators.Pipeline;
import java.io.IOException;
import java.io.InputStream;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Kills a job that copies a growing file, or a directory, into rolling files. */
@Timeout(300)
class LiveFilesKillTest {
    private static final int ROUNDS = 3;
    private static final int IDS_PER_ROUND = 20_000;
    private static final int IDS_PER_FILE = 500;

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"growing", "directory"})
    void eachRowIsPublishedOnce(String source) throws Exception {
        Path in = Files.createDirectory(folder.resolve("in"));
        Files.createDirectory(folder.resolve("out"));
        for (int round = 0; round < ROUNDS; round++) {
            int first = round * IDS_PER_ROUND;
            String ids = IntStream.range(first, first + IDS_PER_ROUND)
                    .mapToObj(id -> id + "\n")
                    .collect(Collectors.joining());
            boolean appends = source.equals("growing") && round > 0;
            Path file = in.resolve(appends ? "0.csv" : round + ".csv");
            Files.writeString(file, appends ? ids : "id\n" + ids, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
            Process child = start(source, round == ROUNDS - 1 ? first + IDS_PER_ROUND - 1 : -1);
            try {
                while (child.isAlive()
                        && (round == ROUNDS - 1 || published().size() * IDS_PER_FILE < first + IDS_PER_ROUND / 4)) {
                    LockSupport.parkNanos(1_000_000);
                }
            } finally {
                child.destroyForcibly().waitFor();
            }
            assertThat(child.exitValue())
                    .as(Files.readString(folder.resolve("child.txt")))
                    .isEqualTo(round == ROUNDS - 1 ? 0 : 128 + 9);
        }
        List<Integer> ids = new ArrayList<>();
        for (Path file : published()) {
            try (InputStream text = new GZIPInputStream(Files.newInputStream(file))) {
                new String(text.readAllBytes(), UTF_8)
                        .lines()
                        .skip(1)
                        .map(Integer::valueOf)
                        .forEach(ids::add);
            }
        }
        assertThat(ids)
                .isEqualTo(IntStream.range(0, ROUNDS * IDS_PER_ROUND).boxed().toList());
    }

    private List<Path> published() throws IOException {
        try (Stream<Path> files = Files.list(folder.resolve("out"))) {
            return files.filter(file -> !file.getFileName().toString().startsWith("."))
                    .sorted()
                    .toList();
        }
    }

    private Process start(String source, int lastId) throws IOException {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xmx256m"));
        ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                .filter(flag -> flag.startsWith("--add-"))
                .forEach(command::add);
        command.addAll(List.of(
                "-cp",
                System.getProperty("java.class.path"),
                Copier.class.getName(),
                folder.toString(),
                source,
                "" + lastId));
        return new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("child.txt").toFile())
                .start();
    }

    /** Takes the folder, the kind of source and the id after which to stop. */
    static final class Copier {
        private Copier() {}

        public static void main(String[] arguments) throws InterruptedException {
            Path folder = Path.of(arguments[0]);
            Source source = arguments[1].equals("growing")
                    ? GrowingFileSource.builder(folder.resolve("in/0.csv"), Content.csv())
                            .build()
                    : DirectorySource.builder(folder.resolve("in"), Content.csv())
                            .settleTime(Duration.ZERO)
                            .build();
            Long lastId = Long.valueOf(arguments[2]);
            AtomicBoolean done = new AtomicBoolean();
            Pipeline pipeline = Pipeline.named("copy");
            var ids = pipeline.input("in", Schema.builder().int64("id").build());
            ids.output("out");
            var sink = Csv.sinkBuilder(folder.resolve("out/ids.csv.gz"))
                    .gzip()
                    .rolling(Rollover.builder().rows(IDS_PER_FILE).build())
                    .build();
            ids.output("seen");
            try (Job job = pipeline.start(JobOptions.builder()
                    .checkpoints(Checkpoints.in(folder.resolve("state")).every(ofMillis(20)))
                    .source("in", source)
                    .sink("out", sink)
                    .sink("seen", (row, context) -> done.set(lastId.equals(row.getObject("id"))))
                    .build())) {
                while (!done.get() && !job.isDone()) {
                    LockSupport.parkNanos(1_000_000);
                }
            }
        }
    }
}
