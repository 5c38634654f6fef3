package dev.tailrace.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.core.io.BadRecord;
import dev.tailrace.core.io.TableOptions;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import org.java_websocket.WebSocket;
import org.java_websocket.drafts.Draft;
import org.java_websocket.enums.Opcode;
import org.java_websocket.exceptions.InvalidDataException;
import org.java_websocket.framing.Framedata;
import org.java_websocket.handshake.ClientHandshake;
import org.java_websocket.handshake.ServerHandshakeBuilder;
import org.java_websocket.server.WebSocketServer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class WebSocketTest {
    private static final Reconnect SOON = Reconnect.backOff(ofMillis(1), ofMillis(4));

    private final Venue venue = new Venue();

    @BeforeEach
    void start() throws InterruptedException {
        venue.start();
        venue.started.await();
    }

    @AfterEach
    void stop() throws InterruptedException {
        venue.stop();
    }

    @Test
    void itSubscribesOnEachConnectionAndLosesNothingOfABurst() {
        List<String> burst = IntStream.range(0, 5000).mapToObj(i -> "A," + i).toList();
        try (Live live = new Live(source("/").subscribe("one").subscribe("two").build())) {
            live.until(() -> venue.heard.size() == 2);
            burst.forEach(venue.client::send);
            live.untilRows(5000);
            venue.client.close();
            live.until(() -> venue.heard.size() == 4);
            venue.client.send("B,2".getBytes(UTF_8));

            assertThat(live.untilRows(5001).rows.subList(0, 5000)).isEqualTo(burst);
            assertThat(live.rows).endsWith("B,2");
            assertThat(venue.heard).containsExactly("one", "two", "one", "two");
            assertThat(venue.authorization).isEqualTo("Basic bWU6aHVudGVyMg==");
        }
    }

    @Test
    void aTablesOptionsDescribeIt() {
        TableOptions table = TableOptions.builder(
                        "t",
                        Map.of(
                                "connector",
                                "websocket",
                                "url",
                                "ws://127.0.0.1:" + venue.getPort() + "/",
                                "format",
                                "csv",
                                "subscribe",
                                "one",
                                "subscribe.2",
                                "two",
                                "header.Authorization",
                                "Bearer x"))
                .build();
        try (Live live = new Live(table.connector().source(table))) {
            live.until(() -> venue.heard.size() == 2);
            venue.client.send("B,2");
            assertThat(live.untilRows(1).rows).containsExactly("B,2");
            assertThat(venue.heard).containsExactly("one", "two");
            assertThat(venue.authorization).isEqualTo("Bearer x");
        }
    }

    @Test
    void fragmentsAreJoinedAndBadMessagesDiverted() {
        try (Live live =
                new Live(source("/").subscribe("go").maxMessageBytes(500).build())) {
            live.until(() -> venue.heard.size() == 1);
            for (int i = 0; i < 100; i++) {
                venue.client.sendFragmentedFrame(Opcode.TEXT, ByteBuffer.wrap("😀".getBytes(UTF_8)), false);
            }
            venue.client.sendFragmentedFrame(Opcode.TEXT, ByteBuffer.wrap(",1".getBytes(UTF_8)), true);
            List.of("x".repeat(100_000), "oops", "B,2").forEach(venue.client::send);

            assertThat(live.untilRows(2).rows).containsExactly("😀".repeat(100) + ",1", "B,2");
            assertThat(live.bad)
                    .extracting(BadRecord::where)
                    .containsExactly(
                            "ws://127.0.0.1:" + venue.getPort() + ", message 2",
                            "ws://127.0.0.1:" + venue.getPort() + ", message 3");
            assertThat(live.bad.get(0).reason()).contains("limit of 500 bytes");
        }
    }

    @Test
    void aServerThatAnswersNoPingIsLeft() {
        Live live = new Live(source("/")
                .silenceTimeout(ofMillis(20))
                .reconnect(SOON.giveUpAfter(2))
                .build());
        assertThatThrownBy(() -> live.untilRows(1)).hasMessageContaining("did not answer a ping");
    }

    @Test
    void aRefusalNamesNoSecret() {
        Live live = new Live(source("/closed/hunter2?key=hunter2")
                .reconnect(SOON.giveUpAfter(2))
                .build());
        assertThatThrownBy(() -> live.untilRows(1))
                .hasMessageContaining("Gave up on ws://127.0.0.1:")
                .satisfies(failure -> assertThat(org.assertj.core.util.Throwables.getStackTrace(failure))
                        .doesNotContain("hunter2"));
        assertThatThrownBy(() -> source("/").header("Key", "hunter2\n"))
                .hasMessageNotContaining("hunter2")
                .hasNoCause();
    }

    private WebSocketSource.Builder source(String path) {
        return WebSocketSource.builder(URI.create("ws://me:hunter2@127.0.0.1:" + venue.getPort() + path), Live.PAIRS)
                .reconnect(SOON);
    }

    private static final class Venue extends WebSocketServer {
        final CountDownLatch started = new CountDownLatch(1);
        final List<String> heard = new CopyOnWriteArrayList<>();
        volatile WebSocket client;
        volatile String authorization;

        Venue() {
            super(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 1);
        }

        @Override
        public ServerHandshakeBuilder onWebsocketHandshakeReceivedAsServer(
                WebSocket socket, Draft draft, ClientHandshake request) throws InvalidDataException {
            if (request.getResourceDescriptor().startsWith("/closed")) {
                throw new InvalidDataException(1008, request.getResourceDescriptor());
            }
            return super.onWebsocketHandshakeReceivedAsServer(socket, draft, request);
        }

        @Override
        public void onWebsocketPing(WebSocket socket, Framedata ping) {}

        @Override
        public void onOpen(WebSocket socket, ClientHandshake request) {
            authorization = request.getFieldValue("Authorization");
            client = socket;
        }

        @Override
        public void onMessage(WebSocket socket, String message) {
            heard.add(message);
        }

        @Override
        public void onStart() {
            started.countDown();
        }

        @Override
        public void onClose(WebSocket socket, int code, String reason, boolean remote) {}

        @Override
        public void onError(WebSocket socket, Exception error) {}
    }
}
