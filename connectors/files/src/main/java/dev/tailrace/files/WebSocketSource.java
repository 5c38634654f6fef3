package dev.tailrace.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tailrace.core.io.Format;
import dev.tailrace.core.io.MalformedException;
import dev.tailrace.core.io.Source;
import dev.tailrace.core.io.SourceContext;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.WebSocket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Decodes each message of a WebSocket, text or binary, and connects and subscribes again whenever the connection fails or
 * ends. At most 64 messages wait for the job; beyond that the server is held back. Receiving allocates.
 *
 * <p>Delivery: <b>at most once</b>. What is sent while there is no connection, or is on its way at a crash, is lost.
 *
 * <p>Its messages name only the scheme, host and port of the address, since any other part may hold a secret.
 *
 * <p>Threading: an instance serves one job. The JDK's client has threads of its own, but finishes each handshake on
 * the common fork-join pool: while other work blocks that whole pool, the source cannot connect.
 */
public final class WebSocketSource implements Source {
    private static final int MESSAGES_PER_POLL = 256;
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(10);

    private final URI address;
    private final String name;
    private final Format format;
    private final List<String> subscriptions;
    private final Map<String, String> headers;
    private final int maxMessageBytes;
    private final long silenceNanos;
    private final Attempts attempts;
    private final Alarm silence = new Alarm();
    private @Nullable HttpClient client;
    private Format.@Nullable Decoder decoder;
    private @Nullable WebSocketLink link;
    private @Nullable Boolean caughtUp;
    private boolean pinged;
    private long received;

    private WebSocketSource(Builder builder) {
        address = builder.address;
        name = address.getScheme() + "://" + address.getHost() + (address.getPort() < 0 ? "" : ":" + address.getPort());
        format = builder.format;
        subscriptions = List.copyOf(builder.subscriptions);
        headers = Map.copyOf(builder.headers);
        maxMessageBytes = builder.maxMessageBytes;
        silenceNanos = builder.silenceNanos;
        attempts = new Attempts(builder.reconnect, name);
        client = builder.client;
    }

    /** Reads from a {@code ws} or {@code wss} address. A user and password in it are sent as basic authentication. */
    public static Builder builder(URI address, Format format) {
        return new Builder(address, format);
    }

    @Override
    public boolean blocking() {
        return true;
    }

    @Override
    public void open(SourceContext context) {
        if (decoder != null) {
            throw new IllegalStateException(
                    "The source of %s has already served a job. Make a new one for each.".formatted(name));
        }
        decoder = format.decoder(context.schema());
        client = client != null ? client : HttpClient.newHttpClient();
    }

    @Override
    public Progress poll(SourceContext context) throws IOException {
        WebSocketLink open = link;
        if (open == null) {
            if (attempts.isDue()) {
                connect();
            }
            return Progress.NOTHING;
        }
        String ending = open.ending(); // Read first, so that no message can arrive unseen before it.
        int taken = 0;
        for (WebSocketLink.Message next; taken < MESSAGES_PER_POLL && (next = open.take()) != null; taken++) {
            decode(next, context);
        }
        say(taken < MESSAGES_PER_POLL && ending == null && open.isOpen(), context);
        if (taken > 0) {
            attempts.gotData();
            return Progress.EMITTED;
        }
        if (ending != null) {
            close();
            attempts.failed(ending);
        } else if (silenceNanos > 0) {
            watchSilence(open);
        }
        return Progress.NOTHING;
    }

    @Override
    public void close() {
        if (link != null) {
            link.abort("it is no longer wanted");
            link = null;
        }
    }

    private void connect() {
        WebSocket.Builder request = requireNonNull(client).newWebSocketBuilder().connectTimeout(CONNECT_TIMEOUT);
        headers.forEach(request::header);
        link = new WebSocketLink(maxMessageBytes, subscriptions);
        link.endIfItFails(request.buildAsync(address, link));
    }

    private void decode(WebSocketLink.Message message, SourceContext context) {
        byte[] bytes = message.bytes().array();
        received++;
        try {
            if (message.tooLong()) {
                throw new MalformedException(
                        "the message is longer than the limit of %d bytes. Raise maxMessageBytes(...)."
                                .formatted(maxMessageBytes));
            }
            requireNonNull(decoder).decode(bytes, 0, bytes.length, context);
        } catch (MalformedException e) {
            context.reject(
                    name + ", message " + received, String.valueOf(e.getMessage()), format.withoutSecrets(bytes));
        }
    }

    private void watchSilence(WebSocketLink open) {
        if (open.heard() || !open.isOpen()) {
            pinged = false;
            silence.setIn(silenceNanos / 2);
        } else if (silence.isDue() && pinged) {
            open.abort("it did not answer a ping");
        } else if (silence.isDue()) {
            open.ping();
            pinged = true;
            silence.setIn(silenceNanos / 2);
        }
    }

    private void say(boolean now, SourceContext context) {
        if (caughtUp == null || caughtUp != now) {
            caughtUp = now;
            context.caughtUp(now);
        }
    }

    /** Collects options. One thread at a time. */
    public static final class Builder {
        private final URI address;
        private final Format format;
        private final List<String> subscriptions = new ArrayList<>();
        private final Map<String, String> headers = new HashMap<>();
        private Reconnect reconnect = Reconnect.defaults();
        private int maxMessageBytes = 1 << 20;
        private long silenceNanos = Duration.ofSeconds(30).toNanos();
        private @Nullable HttpClient client;

        private Builder(URI address, Format format) {
            boolean webSocket =
                    "ws".equalsIgnoreCase(address.getScheme()) || "wss".equalsIgnoreCase(address.getScheme());
            if (!webSocket || address.getHost() == null || address.getFragment() != null) {
                throw new IllegalArgumentException(
                        "Give an address that starts with ws:// or wss:// and a host, and has no #.");
            }
            this.format = requireNonNull(format);
            if (address.getUserInfo() == null) {
                this.address = address;
            } else {
                this.address = URI.create(
                        address.getScheme() + "://" + address.toString().split("@", 2)[1]);
                header(
                        "Authorization",
                        "Basic "
                                + Base64.getEncoder()
                                        .encodeToString(address.getUserInfo().getBytes(UTF_8)));
            }
        }

        /** Adds a text message to send at the start of each connection. */
        public Builder subscribe(String message) {
            subscriptions.add(requireNonNull(message));
            return this;
        }

        /** Sets a header of the opening request. */
        public Builder header(String name, String value) {
            if (!isAllowed(name, value)) {
                throw new IllegalArgumentException(
                        "That header cannot be sent: the client sets it itself, or its name or value has a character that HTTP forbids.");
            }
            headers.put(name, value);
            return this;
        }

        /** The default is {@link Reconnect#defaults()}. */
        public Builder reconnect(Reconnect rule) {
            reconnect = requireNonNull(rule);
            return this;
        }

        /** A longer message is a bad record: 1 MiB by default, and at most 1 GiB. */
        public Builder maxMessageBytes(int bytes) {
            if (bytes < 1 || bytes > 1 << 30) {
                throw new IllegalArgumentException("The limit is %d bytes. Give from 1 to 2^30.".formatted(bytes));
            }
            maxMessageBytes = bytes;
            return this;
        }

        /** Pings after half this time in silence, and connects again after all of it: 30 s by default, or zero for never. */
        public Builder silenceTimeout(Duration time) {
            silenceNanos = Alarm.nanos(time, "silence timeout");
            return this;
        }

        /** Connects through this client, with its TLS settings, proxy and executor. */
        public Builder client(HttpClient client) {
            this.client = requireNonNull(client);
            return this;
        }

        /** Nothing is connected until a job starts. */
        public WebSocketSource build() {
            return new WebSocketSource(this);
        }

        /** The client's own refusal would quote the value. */
        private static boolean isAllowed(String name, String value) {
            try {
                HttpRequest.newBuilder().header(name, value);
                return !name.toLowerCase(Locale.ROOT).startsWith("sec-websocket-");
            } catch (IllegalArgumentException e) {
                return false;
            }
        }
    }
}
