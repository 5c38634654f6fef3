package dev.tailrace.checkpoint;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.core.io.Source;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.row.Schema;
import dev.tailrace.files.Content;
import dev.tailrace.files.Csv;
import dev.tailrace.files.FileSink;
import dev.tailrace.files.Json;
import dev.tailrace.files.PacedSource;
import dev.tailrace.files.SocketSource;
import dev.tailrace.files.WebSocketSource;
import dev.tailrace.operators.Pipeline;
import dev.tailrace.operators.RowStream;
import dev.tailrace.operators.Sinks;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.java_websocket.WebSocket;
import org.java_websocket.handshake.ClientHandshake;
import org.java_websocket.server.WebSocketServer;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Kills jobs that read sockets and paced files and write to streams, some way past a checkpoint. They share each process, since
 * starting one takes most of the time.
 */
class StreamsKillTest {
    private static final int RUNS = 3;
    private static final int LAST_RUN = RUNS - 1;
    /** The rows before a run's checkpoint, and again those between it and the kill. */
    private static final int STEP = 30;

    private static final int SENT_PER_RUN = 1000;
    private static final int PACED_ROWS = 10_000;
    private static final List<String> LIVE = List.of("socket", "websocket");
    private static final List<String> PACED = List.of("journalled", "unjournalled");
    private static final String CHECKPOINTED = "All have a checkpoint.";

    @TempDir
    static Path folder;

    @BeforeAll
    @Timeout(120)
    static void runAndKill() throws Exception {
        Files.writeString(
                folder.resolve("paced.csv"),
                IntStream.range(0, PACED_ROWS)
                        .mapToObj(id -> Instant.ofEpochSecond(1_700_000_000).plusMillis(3L * id) + "," + id + "\n")
                        .collect(Collectors.joining("", "ts,id\n", "")));
        InetAddress loopback = InetAddress.getByAddress(new byte[] {127, 0, 0, 1});
        Venue venue = new Venue(loopback);
        venue.start();
        try (ServerSocket server = new ServerSocket(0, 1, loopback)) {
            server.setSoTimeout(60_000);
            for (int run = 0; run < RUNS; run++) {
                runAndKill(run, server, venue);
            }
        } finally {
            venue.stop();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"socket", "websocket"})
    void aLiveSourceRepeatsNothingAndLosesOnlyWhatWasOnItsWay(String job) throws IOException {
        List<Integer> ids = ids(job + ".csv");

        assertThat(ids).isSorted().doesNotHaveDuplicates();
        for (int run = 0; run < RUNS; run++) {
            int first = run * SENT_PER_RUN;
            List<Integer> ofRun = ids.stream()
                    .filter(id -> id >= first && id < first + SENT_PER_RUN)
                    .toList();
            assertThat(ofRun)
                    .hasSizeGreaterThanOrEqualTo(run == LAST_RUN ? SENT_PER_RUN : 2 * STEP)
                    .isEqualTo(range(first, ofRun.size()));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"journalled", "unjournalled"})
    void aPacedFileGivesEachRowOnce(String job) throws IOException {
        assertThat(ids(job + ".csv")).isEqualTo(range(0, PACED_ROWS));
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "json", "console"})
    void aStreamGetsTheRowsSinceTheCheckpointAgainAndMissesNone(String sink) throws IOException {
        for (String job : PACED) {
            int checkpointed = 0;
            int next = 0;
            for (int run = 0; run < RUNS; run++) {
                List<Integer> ids = ids(stream(job, run, sink));
                assertThat(ids.get(0)).isBetween(checkpointed, next);
                assertThat(ids).isEqualTo(range(ids.get(0), ids.size()));
                checkpointed = ids.get(0) + STEP;
                next = ids.get(0) + ids.size();
            }
            assertThat(next).isEqualTo(PACED_ROWS);
        }
    }

    @Test
    void aCsvStreamGetsItsHeaderInEachRun() throws IOException {
        for (int run = 0; run < RUNS; run++) {
            assertThat(Files.readString(folder.resolve(stream("journalled", run, "csv"))))
                    .startsWith("id\n");
        }
    }

    private static void runAndKill(int run, ServerSocket server, Venue venue) throws Exception {
        String[] arguments = {"" + run, "" + server.getLocalPort(), "" + venue.port.get()};
        try (ChildJvm child = new ChildJvm(Jobs.class, folder, true, arguments);
                Socket accepted = server.accept()) {
            OutputStream socket = accepted.getOutputStream();
            WebSocket webSocket = venue.clients.take();
            int first = run * SENT_PER_RUN;

            socket.write("id\n".getBytes(UTF_8));
            send(range(first, STEP), socket, webSocket);
            assertThat(child.awaitOutput(CHECKPOINTED)).as(child.output()).isTrue();
            send(range(first + STEP, STEP), socket, webSocket);
            for (String job : LIVE) {
                await(child, () -> ids(job + ".csv").contains(first + 2 * STEP - 1));
            }
            for (String job : PACED) {
                int checkpointed = ids(job + ".csv").size();
                int wanted = run == LAST_RUN ? PACED_ROWS : checkpointed + STEP;
                await(child, () -> ids(job + ".csv").size() >= wanted);
            }
            send(range(first + 2 * STEP, SENT_PER_RUN - 2 * STEP), socket, webSocket);
            if (run == LAST_RUN) {
                assertThat(child.awaitExit()).as(child.output()).isZero();
            } else {
                child.kill();
                assertThat(child.awaitExit()).as(child.output()).isEqualTo(128 + 9);
            }
        }
    }

    private static void send(List<Integer> ids, OutputStream socket, WebSocket webSocket) throws IOException {
        for (int id : ids) {
            socket.write((id + "\n").getBytes(UTF_8));
            webSocket.send("{\"id\":" + id + "}");
        }
    }

    private static void await(ChildJvm child, Callable<Boolean> condition) throws Exception {
        while (!condition.call()) {
            assertThat(child.isAlive()).as(child.output()).isTrue();
            assertThat(Thread.interrupted()).as("out of time").isFalse();
            LockSupport.parkNanos(2_000_000);
        }
    }

    /** The number on each line that has one. A kill may leave half a line at the end. */
    private static List<Integer> ids(String file) throws IOException {
        String text = Files.readString(folder.resolve(file));
        return text.substring(0, text.lastIndexOf('\n') + 1)
                .lines()
                .filter(line -> !line.equals("id"))
                .map(line -> Integer.valueOf(line.replaceAll("\\D", "")))
                .toList();
    }

    private static List<Integer> range(int first, int count) {
        return IntStream.range(first, first + count).boxed().toList();
    }

    private static String stream(String job, int run, String sink) {
        return job + "-" + run + "." + sink;
    }

    /** Takes the folder, the number of the run and the two ports. */
    static final class Jobs {
        private record Running(Job job, Semaphore rows) {}

        private final Path home;
        private final int run;
        private final List<Running> all = new ArrayList<>();

        private Jobs(Path home, int run) {
            this.home = home;
            this.run = run;
        }

        public static void main(String[] arguments) throws Exception {
            new Jobs(Path.of(arguments[0]), Integer.parseInt(arguments[1]))
                    .run(Integer.parseInt(arguments[2]), URI.create("ws://127.0.0.1:" + arguments[3]));
        }

        private void run(int port, URI venue) throws Exception {
            Schema ids = Schema.builder().int64("id").build();
            start(
                    "socket",
                    ids,
                    SocketSource.builder("127.0.0.1", port, Content.csv()).build());
            start(
                    "websocket",
                    ids,
                    WebSocketSource.builder(venue, Json.format()).build());
            for (String job : PACED) {
                start(
                        job,
                        Schema.builder().timestamp("ts").int64("id").build(),
                        PacedSource.of(Csv.source(home.resolve("paced.csv")), "ts", run == LAST_RUN ? 1e6 : 1));
            }
            for (Running each : all) {
                each.rows().acquire(STEP);
                if (run < LAST_RUN) {
                    each.job().checkpoint();
                }
            }
            System.out.println(CHECKPOINTED);
            for (Running paced : all.subList(LIVE.size(), all.size())) {
                paced.job().await();
            }
            for (Running live : all.subList(0, LIVE.size())) {
                live.rows().acquire(SENT_PER_RUN - STEP);
            }
            all.forEach(each -> each.job().close());
        }

        private void start(String name, Schema schema, Source source) throws IOException {
            Pipeline pipeline = Pipeline.named(name);
            RowStream ids = pipeline.input("in", schema).select("id");
            List.of("file", "csv", "json", "console", "count").forEach(ids::output);
            Checkpoints checkpoints = Checkpoints.in(home.resolve(name)).every(Duration.ofHours(1));
            Semaphore rows = new Semaphore(0);
            Job job = pipeline.start(JobOptions.builder()
                    .checkpoints(name.equals("unjournalled") ? checkpoints.withoutJournal() : checkpoints)
                    .source("in", source)
                    .sink("file", Csv.sink(home.resolve(name + ".csv")))
                    .sink("csv", Csv.sinkBuilder(open(name, "csv"), "csv").build())
                    .sink(
                            "json",
                            FileSink.builder(open(name, "json"), "json", Json.format())
                                    .build())
                    .sink("console", Sinks.console(new PrintStream(open(name, "console"), false, UTF_8)))
                    .sink("count", (row, context) -> rows.release(context.recovering() ? 0 : 1))
                    .build());
            all.add(new Running(job, rows));
        }

        /** Buffered, so that a sink which does not flush loses rows. */
        private OutputStream open(String job, String sink) throws IOException {
            return new BufferedOutputStream(Files.newOutputStream(home.resolve(stream(job, run, sink))));
        }
    }

    private static final class Venue extends WebSocketServer {
        final CompletableFuture<Integer> port = new CompletableFuture<>();
        final BlockingQueue<WebSocket> clients = new LinkedBlockingQueue<>();

        Venue(InetAddress address) {
            super(new InetSocketAddress(address, 0), 1);
        }

        @Override
        public void onStart() {
            port.complete(getPort());
        }

        @Override
        public void onOpen(WebSocket client, ClientHandshake request) {
            clients.add(client);
        }

        @Override
        public void onMessage(WebSocket client, String message) {}

        @Override
        public void onClose(WebSocket client, int code, String reason, boolean remote) {}

        @Override
        public void onError(WebSocket client, Exception error) {
            port.completeExceptionally(error);
        }
    }
}
