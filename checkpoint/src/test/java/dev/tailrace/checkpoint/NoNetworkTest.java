package dev.tailrace.checkpoint;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobOptions;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NoNetworkTest {
    /** No JVM opens a socket or looks a name up without one of these. */
    private static final Pattern NETWORK = Pattern.compile(
            "sun\\.nio\\.ch\\.\\w*(Socket|Datagram)\\w*Impl|java\\.net\\.(Socket|DatagramSocket|InetAddress|http\\..*)");

    @Test
    void aJobWithCheckpointsAndAnOutputLogLoadsNoClassThatCouldConnect(@TempDir Path folder) throws Exception {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-Dchronicle.analytics.disable=true",
                "-Xlog:class+load:file=classes.txt:none"));
        ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                .filter(flag -> flag.startsWith("--add-"))
                .forEach(command::add);
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), Program.class.getName()));
        Path output = folder.resolve("output.txt");
        Process child = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        try {
            int status = child.waitFor();
            assertThat(status).as(Files.readString(output)).isZero();
        } finally {
            child.destroyForcibly();
        }

        List<String> loaded = Files.readAllLines(folder.resolve("classes.txt")).stream()
                .map(line -> line.split(" ", -1)[0])
                .toList();
        assertThat(loaded).contains("net.openhft.chronicle.queue.ChronicleQueue");
        assertThat(loaded.stream().filter(NETWORK.asMatchPredicate())).isEmpty();
    }

    /** Runs twice, so that it also restores. */
    static final class Program {
        private Program() {}

        public static void main(String[] arguments) {
            for (int run = 0; run < 2; run++) {
                try (Job job = Trades.bars()
                        .start(JobOptions.builder()
                                .checkpoints(Checkpoints.in(Path.of("state")))
                                .sink("out", ChronicleQueues.sink(Path.of("out")))
                                .build())) {
                    Trades.publish(job, run * 1_000L, (run + 1) * 1_000L);
                }
            }
        }
    }
}
