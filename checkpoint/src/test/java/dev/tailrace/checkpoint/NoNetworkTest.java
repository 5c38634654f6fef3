package dev.tailrace.checkpoint;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobOptions;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NoNetworkTest {
    /** No JVM opens a socket or looks a name up without initialising one of these. */
    private static final Pattern NETWORK = Pattern.compile(
            "sun/nio/ch/\\w*(Socket|Datagram)\\w*Impl|java/net/(Socket|DatagramSocket|InetAddress|http/.*)");

    /** Loading a class is no sign of use: JDK 25 loads a socket's class for a type test whenever it reads a file. */
    private static final Pattern INITIALISED = Pattern.compile("Initializing '([^']+)'");

    @Test
    void aJobWithCheckpointsAndAnOutputLogUsesNoClassThatCouldConnect(@TempDir Path folder) throws Exception {
        assertThat(classesUsedBy(Program.class, folder))
                .contains("net/openhft/chronicle/queue/impl/single/SingleChronicleQueue")
                .noneMatch(NETWORK.asMatchPredicate());
    }

    @Test
    void evenASocketThatNeverConnectsWouldBeSeen(@TempDir Path folder) throws Exception {
        assertThat(classesUsedBy(SocketOpener.class, folder)).anyMatch(NETWORK.asMatchPredicate());
    }

    private static List<String> classesUsedBy(Class<?> program, Path folder) throws Exception {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-Dchronicle.analytics.disable=true",
                "-Xlog:class+init:file=classes.txt:none"));
        ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                .filter(flag -> flag.startsWith("--add-"))
                .forEach(command::add);
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), program.getName()));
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

        return INITIALISED
                .matcher(Files.readString(folder.resolve("classes.txt")))
                .results()
                .map(match -> match.group(1))
                .toList();
    }

    static final class SocketOpener {
        private SocketOpener() {}

        public static void main(String[] arguments) throws IOException {
            SocketChannel.open().close();
        }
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
