package dev.tailrace.monitor;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.Socket;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The answer to a request that is written by hand, since an HTTP client would correct it. */
record Reply(int status, String headers, String body) {
    static Reply get(Monitor monitor, String path) throws IOException {
        return to(monitor, "GET " + path, "Host: 127.0.0.1");
    }

    static Reply to(Monitor monitor, String request, String... headers) throws IOException {
        try (Socket socket = connect(monitor)) {
            String lines = Stream.of(headers).map(header -> header + "\r\n").collect(Collectors.joining());
            socket.getOutputStream()
                    .write((request + " HTTP/1.1\r\n" + lines + "Connection: close\r\n\r\n").getBytes(UTF_8));
            String[] parts = new String(socket.getInputStream().readAllBytes(), UTF_8).split("\r\n\r\n", 2);
            return new Reply(Integer.parseInt(parts[0].substring(9, 12)), parts[0], parts[1]);
        }
    }

    static Socket connect(Monitor monitor) throws IOException {
        Socket socket = new Socket(monitor.uri().getHost(), monitor.uri().getPort());
        socket.setSoTimeout(60_000);
        return socket;
    }
}
