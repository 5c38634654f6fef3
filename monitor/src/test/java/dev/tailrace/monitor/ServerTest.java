package dev.tailrace.monitor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tailrace.checkpoint.Checkpoints;
import dev.tailrace.core.io.Sink;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobOptions;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ServerTest {
    private static final String SECRET = "hunter2";

    @Test
    void answersOnlyGetOnItsOwnPaths() throws IOException {
        try (Job job = Desk.start(JobOptions.builder());
                Monitor monitor = Desk.watch(job)) {
            assertThat(monitor.uri()).hasHost("127.0.0.1");
            assertThat(Reply.get(monitor, "/").status()).isEqualTo(200);
            assertThat(Reply.get(monitor, "/").headers())
                    .contains("default-src 'none'")
                    .doesNotContainIgnoringCase("Access-Control");
            for (String method : List.of("POST", "PUT", "DELETE", "HEAD", "OPTIONS")) {
                assertThat(Reply.to(monitor, method + " /status", "Host: localhost")
                                .status())
                        .as(method)
                        .isEqualTo(405);
            }
            for (String path : List.of("/Monitor.class", "/../page.js", "/status/")) {
                assertThat(Reply.get(monitor, path).status()).as(path).isEqualTo(404);
            }
        }
    }

    @Test
    void answersOnlyToItsOwnNames() throws IOException {
        try (Job job = Desk.start(JobOptions.builder());
                Monitor monitor =
                        Monitor.builder().port(0).allowHost("Desk.example").start(job)) {
            for (String host : List.of("localhost", "LOCALHOST:8080", "127.0.0.1:1", "[::1]:9477", "desk.example")) {
                assertThat(Reply.to(monitor, "GET /metrics", "Host: " + host).status())
                        .as(host)
                        .isEqualTo(200);
            }
            for (String host : List.of("other.example", "localhost.example", "127.0.0.1.example", "a@localhost", "")) {
                Reply reply = Reply.to(monitor, "GET /metrics", "Host: " + host);
                assertThat(reply.status()).as(host).isEqualTo(403);
                assertThat(reply.body()).doesNotContain("tailrace_");
            }
            assertThat(Reply.to(monitor, "GET /metrics").status()).isIn(400, 403);
            assertThat(Reply.to(monitor, "GET /metrics", "Host: localhost", "Host: other.example")
                            .status())
                    .isIn(400, 403);
        }
    }

    @Test
    void aFailedJobShowsNeitherItsRowNorItsException() throws Exception {
        Sink failing = (row, context) -> {
            throw new IllegalStateException(SECRET);
        };
        Job job = Desk.start("desk", "bars", failing, JobOptions.builder().inline());
        try (Monitor monitor = Desk.watch(job)) {
            assertThatThrownBy(() -> Desk.publishFive(job)).hasMessageContainingAll(SECRET, Desk.SYMBOL);
            Eventually.holds(
                    "the failure shows",
                    () -> status(monitor).get("state").asText().equals("failed"));

            assertThat(everything(monitor))
                    .contains("tailrace_job_failed{pipeline=\"desk\"} 1")
                    .doesNotContain(SECRET, Desk.SYMBOL);
        }
    }

    @Test
    void aFailedCheckpointShowsWithoutItsReason(@TempDir Path parent) throws Exception {
        Path folder = parent.resolve(SECRET);
        Checkpoints checkpoints =
                Checkpoints.in(folder).every(Duration.ofHours(1)).withoutJournal();
        try (Job job = Desk.start(JobOptions.builder().checkpoints(checkpoints));
                Monitor monitor = Desk.watch(job)) {
            Desk.publishFive(job);
            Files.move(folder, parent.resolve("aside"));
            Files.createFile(folder);
            assertThatThrownBy(job::checkpoint).isInstanceOf(IllegalStateException.class);
            Files.delete(folder);
            Files.move(parent.resolve("aside"), folder);
            Eventually.holds(
                    "the failure shows",
                    () -> status(monitor)
                            .at("/checkpoints/history")
                            .findValuesAsText("failed")
                            .contains("true"));

            assertThat(job.metrics().checkpoints().lastFailure().orElseThrow()).contains(SECRET);
            assertThat(everything(monitor)).doesNotContain(SECRET);
        }
    }

    @Test
    void clientsThatStallHoldUpNeitherTheJobNorOtherClients() throws Exception {
        List<Socket> stalled = new ArrayList<>();
        try (Job job = Desk.start(JobOptions.builder().ringSlots(8));
                Monitor monitor = Desk.watch(job)) {
            for (int i = 0; i < 2 * Exchanges.THREADS; i++) {
                stalled.add(Reply.connect(monitor));
                stalled.get(i).getOutputStream().write("GET /status HTTP/1.1\r\nHo".getBytes(UTF_8));
            }
            for (int i = 0; i < 1000; i++) {
                Desk.publish(job, i, 1);
            }
            job.finish();

            Eventually.holds(
                    "another client sees the end",
                    () -> status(monitor).get("state").asText().equals("ended"));
            assertThat(status(monitor).at("/steps/4/rowsIn").asLong()).isEqualTo(100);
        } finally {
            for (Socket socket : stalled) {
                socket.close();
            }
        }
    }

    @Test
    void closingFreesThePortAndEndsTheThreadsButNotTheJob() throws IOException {
        List<Thread> threads = new CopyOnWriteArrayList<>();
        Monitor.Builder builder = Monitor.builder().port(0).threadFactory(work -> {
            Thread thread = new Thread(work);
            threads.add(thread);
            return thread;
        });
        try (Job job = Desk.start(JobOptions.builder())) {
            int port;
            try (Monitor monitor = builder.start(job)) {
                port = monitor.uri().getPort();
                assertThat(Reply.get(monitor, "/status").status()).isEqualTo(200);
                assertThatThrownBy(() -> Monitor.builder().port(port).start(job))
                        .hasMessageContainingAll("port " + port, "Give another port");
            }
            assertThat(threads).isNotEmpty().noneMatch(Thread::isAlive);
            try (Monitor again = Monitor.builder().port(port).start(job)) {
                assertThat(status(again).get("state").asText()).isEqualTo("running");
            }
        }
    }

    @Test
    void wrongOptionsAreRefused() {
        assertThatThrownBy(() -> Monitor.builder().port(65_536)).hasMessageContaining("up to 65535");
        assertThatThrownBy(() -> Monitor.builder().allowHost("http://desk:80"))
                .hasMessageContaining("no scheme or port");
    }

    private static JsonNode status(Monitor monitor) throws IOException {
        return new ObjectMapper().readTree(Reply.get(monitor, "/status").body());
    }

    private static String everything(Monitor monitor) throws IOException {
        return Reply.get(monitor, "/status").body()
                + Reply.get(monitor, "/metrics").body();
    }
}
