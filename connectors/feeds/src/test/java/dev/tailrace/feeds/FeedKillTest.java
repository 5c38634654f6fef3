package dev.tailrace.feeds;

import static dev.tailrace.operators.Expressions.col;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.checkpoint.Checkpoints;
import dev.tailrace.core.io.Source;
import dev.tailrace.core.io.SourceContext;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.files.Csv;
import dev.tailrace.operators.Pipeline;
import dev.tailrace.operators.RowStream;
import java.io.BufferedReader;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.math.BigDecimal;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Kills a job while it is part of the way through its feed. What it writes must be what an unbroken run would. */
class FeedKillTest {
    private static final int ORDERS = 600;
    private static final List<byte[]> DAY = ItchBytes.addsThenExecutions(ORDERS);
    private static final String STALLED = "stalled";

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"itch", "fix", "udp"})
    void everyMessageCountsOnce(String kind) throws Exception {
        String log = IntStream.rangeClosed(1, ORDERS)
                .mapToObj(id -> "in: " + FixText.fill(id) + "\n")
                .collect(Collectors.joining());
        if (!kind.equals("udp")) {
            Files.write(folder.resolve("feed"), kind.equals("fix") ? FixText.bytes(log) : ItchBytes.file(DAY));
        }

        run(kind, 4);
        run(kind, Integer.MAX_VALUE);

        List<String> lines = Files.readAllLines(folder.resolve("out.csv"));
        assertThat(lines.stream()
                        .skip(1)
                        .map(line -> new BigDecimal(line).intValueExact())
                        .toList())
                .isEqualTo(IntStream.rangeClosed(1, ORDERS).boxed().toList());
    }

    private void run(String kind, int polls) throws Exception {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC"));
        ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                .filter(flag -> flag.startsWith("--add-"))
                .forEach(command::add);
        command.addAll(List.of(
                "-cp",
                System.getProperty("java.class.path"),
                Child.class.getName(),
                folder.toString(),
                kind,
                Integer.toString(polls)));
        Path errors = folder.resolve("errors.txt");
        Process child =
                new ProcessBuilder(command).redirectError(errors.toFile()).start();
        try (BufferedReader said = child.inputReader(UTF_8)) {
            boolean killed = polls != Integer.MAX_VALUE;
            if (kind.equals("udp")) {
                // The second run is sent none of the orders, so it must know their prices from its recording.
                send(Integer.parseInt(said.readLine()), killed ? 0 : 700, killed ? 800 : DAY.size());
            }
            assertThat(said.readLine()).as(Files.readString(errors)).isEqualTo(killed ? STALLED : null);
            if (!killed) {
                assertThat(child.waitFor()).as(Files.readString(errors)).isZero();
            }
        } finally {
            child.destroyForcibly().waitFor();
        }
    }

    private static void send(int port, int from, int to) throws IOException {
        List<byte[]> packets = new ArrayList<>();
        for (int at = from; at < to; at += 25) {
            packets.add(ItchBytes.packet(DAY, at, Math.min(at + 25, to)));
        }
        if (to == DAY.size()) {
            packets.add(ItchBytes.endOfSession(DAY));
        }
        try (DatagramSocket socket = new DatagramSocket(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))) {
            for (byte[] packet : packets) {
                socket.send(new DatagramPacket(
                        packet, packet.length, new InetSocketAddress(InetAddress.getLoopbackAddress(), port)));
            }
        }
    }

    /** Takes the folder, the kind of feed, and the number of polls after which it waits to be killed. */
    static final class Child {
        private Child() {}

        public static void main(String[] arguments) throws Exception {
            Path folder = Path.of(arguments[0]);
            Path feed = folder.resolve("feed");
            Source source = switch (arguments[1]) {
                case "fix" -> Fix.source(feed, Fix.executionReports());
                case "itch" -> Itch.source(feed, ItchBytes.DAY);
                default ->
                    Itch.udpSourceBuilder(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), ItchBytes.DAY)
                            .recordTo(feed)
                            .build();
            };
            Pipeline pipeline = Pipeline.named("feed");
            RowStream numbers = source instanceof FixSource
                    ? pipeline.input("in", Fix.EXECUTION).select(col("last_qty"))
                    : pipeline.input("in", Itch.EVENT)
                            .where(col("printed"))
                            .select(col("price").times(10_000).as("n"));
            numbers.to(Csv.sink(folder.resolve("out.csv")));
            try (Job job = pipeline.start(JobOptions.builder()
                    .source("in", new Stalling(source, Integer.parseInt(arguments[2])))
                    .checkpoints(Checkpoints.in(folder.resolve("state")).every(ofMillis(10)))
                    .build())) {
                job.await();
            }
        }
    }

    /** Never returns from its last poll, whose rows so reach the job without their position. */
    private static final class Stalling implements Source {
        private final Source source;
        private int polls;

        Stalling(Source source, int polls) {
            this.source = source;
            this.polls = polls;
        }

        @Override
        public boolean bounded() {
            return source.bounded();
        }

        @Override
        public boolean blocking() {
            return true;
        }

        @Override
        public void open(SourceContext context) throws Exception {
            source.open(context);
            if (source instanceof MoldUdpSource udp) {
                System.out.println(udp.localAddress().getPort());
            }
        }

        @Override
        public Progress poll(SourceContext context) throws Exception {
            Progress progress = source.poll(context);
            boolean due = source instanceof MoldUdpSource udp ? udp.messages('E') > 100 && polls < 100 : --polls == 0;
            if (due) {
                System.out.println(STALLED);
                while (true) {
                    LockSupport.park();
                }
            }
            LockSupport.parkNanos(20_000_000); // A feed's pace, so that checkpoints fall among the rows.
            return progress;
        }

        @Override
        public void close() throws Exception {
            source.close();
        }
    }
}
