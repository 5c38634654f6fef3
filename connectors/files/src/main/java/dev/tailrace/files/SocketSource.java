package dev.tailrace.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tailrace.core.io.Source;
import dev.tailrace.core.io.SourceContext;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.channels.SocketChannel;
import java.nio.channels.UnresolvedAddressException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Connects to a TCP server and reads lines, and connects again whenever the connection fails or ends. It reads only as
 * fast as the job goes. A line that the end of a connection cuts short is a bad record, never a row.
 *
 * <p>Delivery: <b>at most once</b>. What is sent while there is no connection, or is on its way at a crash, is lost.
 *
 * <p>Threading: an instance serves one job.
 */
public final class SocketSource implements Source {
    private static final long CONNECT_NANOS = 10_000_000_000L;

    private final String host;
    private final int port;
    private final String name;
    private final Content content;
    private final long silenceNanos;
    private final Attempts attempts;
    private final Alarm deadline = new Alarm();
    private @Nullable Parts parts;
    private @Nullable SocketChannel channel;
    private @Nullable ReceivedLines lines;
    private boolean starved;

    private SocketSource(Builder builder) {
        host = builder.host;
        port = builder.port;
        name = host + ":" + port;
        content = builder.content;
        silenceNanos = builder.silenceNanos;
        attempts = new Attempts(builder.reconnect, name);
    }

    public static Builder builder(String host, int port, Content content) {
        return new Builder(host, port, content);
    }

    @Override
    public boolean blocking() {
        return true;
    }

    @Override
    public void open(SourceContext context) throws Exception {
        if (parts != null) {
            throw new IllegalStateException(
                    "The source of %s has already served a job. Make a new one for each.".formatted(name));
        }
        parts = new Parts(content, context, name);
    }

    @Override
    public Progress poll(SourceContext context) throws Exception {
        Parts reader = requireNonNull(parts);
        ReceivedLines received = lines;
        if (received == null) {
            return attempts.isDue() ? connect(reader) : Progress.NOTHING;
        }
        if (starved) {
            return receive(reader, received);
        }
        try {
            Progress progress = reader.poll();
            received.readerHasStarted();
            return progress;
        } catch (Starved e) {
            starved = true;
            return Progress.EMITTED;
        }
    }

    @Override
    public void close() throws Exception {
        SocketChannel open = channel;
        channel = null;
        lines = null;
        try (open) {
            if (parts != null) {
                parts.drop();
            }
        }
    }

    private Progress connect(Parts reader) throws Exception {
        try {
            if (channel == null) {
                channel = SocketChannel.open();
                channel.configureBlocking(false);
                channel.setOption(StandardSocketOptions.SO_KEEPALIVE, true).connect(new InetSocketAddress(host, port));
                deadline.setIn(CONNECT_NANOS);
            }
            if (!channel.finishConnect()) {
                if (deadline.isDue()) {
                    throw new IOException("it did not answer");
                }
                return Progress.NOTHING;
            }
        } catch (UnresolvedAddressException e) {
            return lost(reader, "the name is not known");
        } catch (IOException e) {
            return lost(reader, String.valueOf(e.getMessage()));
        }
        ReceivedLines received = new ReceivedLines(reader.maxRowBytes());
        lines = received;
        starved = true;
        deadline.setIn(silenceNanos);
        reader.rewind();
        reader.begin(new Input.OfLive(name, false, received::fromTheStart));
        return Progress.EMITTED;
    }

    private Progress receive(Parts reader, ReceivedLines received) throws Exception {
        int read;
        try {
            read = received.receive(requireNonNull(channel));
        } catch (IOException e) {
            return lost(reader, String.valueOf(e.getMessage()));
        }
        if (read < 0) {
            return lost(reader, "it closed the connection");
        }
        if (read == 0) {
            if (silenceNanos > 0 && deadline.isDue()) {
                return lost(reader, "it was silent for too long");
            }
            reader.caughtUp(true);
            return Progress.NOTHING;
        }
        if (silenceNanos > 0) {
            deadline.setIn(silenceNanos);
        }
        if (received.isFull()) {
            reader.caughtUp(false);
        }
        attempts.gotData();
        starved = !received.hasLines();
        return Progress.EMITTED;
    }

    private Progress lost(Parts reader, String reason) throws Exception {
        if (Thread.currentThread().isInterrupted()) {
            throw new InterruptedException();
        }
        ReceivedLines received = lines;
        if (received != null) {
            readToEnd(reader, received);
            byte[] half = received.unfinishedLine();
            if (half.length > 0) {
                reader.reject(name + ", last line", "the connection ended before this line did.", half);
            }
        }
        close();
        reader.caughtUp(false);
        attempts.failed(reason);
        return Progress.EMITTED;
    }

    /** The reader may hold a quoted cell that will never be closed, or still be looking for its header. */
    private void readToEnd(Parts reader, ReceivedLines received) throws Exception {
        received.end();
        byte[] unread = received.hasStarted() ? new byte[0] : received.keptLines();
        if (!received.hasStarted() && new String(unread, UTF_8).isBlank()) {
            return;
        }
        try {
            while (reader.poll() != Progress.ENDED) {
                received.readerHasStarted();
            }
        } catch (IOException | IllegalArgumentException e) {
            if (received.hasStarted()) {
                throw e;
            }
            // The next connection may be sound, as when this one was cut off in a title.
            reader.reject(name, "the connection ended with none of its lines read. " + e.getMessage(), unread);
        }
    }

    /** Collects options. One thread at a time. */
    public static final class Builder {
        private final String host;
        private final int port;
        private final Content content;
        private Reconnect reconnect = Reconnect.defaults();
        private long silenceNanos;

        private Builder(String host, int port, Content content) {
            if (host.isBlank() || host.contains("@") || host.contains("/")) {
                throw new IllegalArgumentException("Give the host as a bare name or address, with no scheme or user.");
            }
            if (port < 1 || port > 65_535) {
                throw new IllegalArgumentException("The port is %d. Give one from 1 to 65535.".formatted(port));
            }
            this.host = host;
            this.port = port;
            this.content = requireNonNull(content);
        }

        /** The default is {@link Reconnect#defaults()}. */
        public Builder reconnect(Reconnect rule) {
            reconnect = requireNonNull(rule);
            return this;
        }

        /** Connects again after this long with no byte. By default, or with zero, only TCP's keep-alive finds a dead peer. */
        public Builder silenceTimeout(Duration time) {
            silenceNanos = Alarm.nanos(time, "silence timeout");
            return this;
        }

        /** Nothing is connected until a job starts. */
        public SocketSource build() {
            return new SocketSource(this);
        }
    }
}
