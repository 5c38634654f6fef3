package dev.tailrace.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SocketTest {
    private static final Reconnect SOON = Reconnect.backOff(ofMillis(1), ofMillis(4));

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void itReconnectsAndNeverTakesHalfALineForARow(boolean csv) throws IOException {
        String header = csv ? "symbol,price\n" : "";
        try (ServerSocketChannel server = listen();
                Live live = new Live(source(server, csv ? Content.csv() : Content.lines(Live.PAIRS))
                        .build())) {
            try (SocketChannel first = accept(server, live)) {
                for (char next : ((csv ? "A title\n" : "") + header + "A,1\nIBM,10").toCharArray()) {
                    send(first, live, String.valueOf(next));
                    live.drain();
                }
                live.untilRows(1);
            }
            try (SocketChannel second = accept(server, live)) {
                send(second, live, header + "x".repeat(700_000) + "\n" + "B,2\r\n".repeat(50_000));
                live.untilRows(50_001);
            }
            assertThat(live.rows).hasSize(50_001).startsWith("A,1").containsOnly("A,1", "B,2");
            assertThat(live.bad).hasSize(2);
            assertThat(live.bad.get(0).bytes()).asString().isEqualTo("IBM,10");
            assertThat(live.bad.get(1).reason()).contains("limit of 200000 bytes");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "symbol,price\nA,1\n",
                "symbol;price\rA;1\r",
                "Prices\n\nsymbol,price\nA,\"1\"\n",
                "symbol,price\n\"A,1\n",
                "wrong,header\nA,1\n",
                "A,1\n"
            })
    void aShortConnectionLosesNoLineInSilence(String text) throws IOException {
        assertThat(recordsOfOneConnection(text)).isEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "\r\n", "symbol,price\n"})
    void aConnectionWithNoRowsIsNoFault(String text) throws IOException {
        assertThat(recordsOfOneConnection(text)).isZero();
    }

    @Test
    void itGivesUpOnASilentServerIfToldTo() throws IOException {
        try (ServerSocketChannel server = listen()) {
            Live live = new Live(source(server, Content.csv())
                    .silenceTimeout(ofMillis(1))
                    .reconnect(SOON.giveUpAfter(3))
                    .build());
            assertThatThrownBy(() -> live.untilRows(1)).hasMessageContainingAll("after 3 failures", "silent");
        }
    }

    /** Rows and bad records together. */
    private static int recordsOfOneConnection(String text) throws IOException {
        try (ServerSocketChannel server = listen();
                Live live = new Live(source(server, Content.csv()).build())) {
            try (SocketChannel first = accept(server, live)) {
                first.write(UTF_8.encode(text));
            }
            accept(server, live).close();
            return live.rows.size() + live.bad.size();
        }
    }

    private static ServerSocketChannel listen() throws IOException {
        ServerSocketChannel server =
                ServerSocketChannel.open().bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
        server.configureBlocking(false);
        return server;
    }

    private static SocketSource.Builder source(ServerSocketChannel server, Content content) {
        return SocketSource.builder("127.0.0.1", server.socket().getLocalPort(), content)
                .reconnect(SOON);
    }

    private static SocketChannel accept(ServerSocketChannel server, Live live) throws IOException {
        AtomicReference<SocketChannel> client = new AtomicReference<>();
        live.until(() -> {
            try {
                client.set(server.accept());
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            return client.get() != null;
        });
        client.get().configureBlocking(false);
        return client.get();
    }

    private static void send(SocketChannel client, Live live, String text) throws IOException {
        for (java.nio.ByteBuffer bytes = UTF_8.encode(text); bytes.hasRemaining(); live.job.poll()) {
            client.write(bytes);
        }
    }
}
