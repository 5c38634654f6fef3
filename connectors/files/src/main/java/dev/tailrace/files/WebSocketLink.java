package dev.tailrace.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.ByteArrayOutputStream;
import java.net.http.WebSocket;
import java.net.http.WebSocketHandshakeException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/**
 * One connection. The client's threads put whole messages together, and the source takes them. A message keeps one unit
 * of demand until it is taken, which bounds the queue and pushes back on the server.
 */
final class WebSocketLink implements WebSocket.Listener {
    /** @param bytes cut at the limit, if it is too long */
    record Message(ByteBuffer bytes, boolean tooLong) {}

    private static final int MOST_WAITING = 64;

    private final int maxBytes;
    private final List<String> subscriptions;
    private final Queue<Message> messages = new ConcurrentLinkedQueue<>();
    private final ByteArrayOutputStream message = new ByteArrayOutputStream();
    private boolean tooLong;
    /** Half of a surrogate pair, where a fragment ended between the two. */
    private String carried = "";

    private volatile @Nullable WebSocket socket;
    private volatile @Nullable String ending;
    private volatile boolean heard;

    WebSocketLink(int maxBytes, List<String> subscriptions) {
        this.maxBytes = maxBytes;
        this.subscriptions = subscriptions;
    }

    @Nullable
    Message take() {
        Message next = messages.poll();
        if (next != null) {
            requireNonNull(socket).request(1);
        }
        return next;
    }

    boolean isOpen() {
        return socket != null;
    }

    /** Why the connection is over, or null. Messages that came before that may still wait. */
    @Nullable
    String ending() {
        return ending;
    }

    /** Whether anything has come since this was last asked. */
    boolean heard() {
        boolean was = heard;
        if (was) {
            heard = false;
        }
        return was;
    }

    void ping() {
        WebSocket open = socket;
        if (open != null) {
            // A ping that fails gets no answer, and that is noticed.
            var unused = open.sendPing(ByteBuffer.allocate(0));
        }
    }

    void endIfItFails(CompletableFuture<?> step) {
        var unused = step.exceptionally(failure -> {
            failed(failure);
            return null;
        });
    }

    void abort(String reason) {
        end(reason);
        WebSocket open = socket;
        if (open != null) {
            open.abort();
        }
    }

    @Override
    public void onOpen(WebSocket opened) {
        socket = opened;
        if (ending != null) {
            opened.abort();
            return;
        }
        CompletableFuture<WebSocket> sent = CompletableFuture.completedFuture(opened);
        for (String text : subscriptions) {
            sent = sent.thenCompose(ready -> ready.sendText(text, true));
        }
        endIfItFails(sent);
        opened.request(MOST_WAITING);
    }

    @Override
    public @Nullable CompletionStage<?> onText(WebSocket from, CharSequence data, boolean last) {
        String text = carried + data;
        boolean halfPair = !last && !text.isEmpty() && Character.isHighSurrogate(text.charAt(text.length() - 1));
        int whole = text.length() - (halfPair ? 1 : 0);
        carried = text.substring(whole);
        add(from, text.substring(0, whole).getBytes(UTF_8), last);
        return null;
    }

    @Override
    public @Nullable CompletionStage<?> onBinary(WebSocket from, ByteBuffer data, boolean last) {
        byte[] bytes = new byte[data.remaining()];
        data.get(bytes);
        add(from, bytes, last);
        return null;
    }

    /** The client answers it by itself. */
    @Override
    public @Nullable CompletionStage<?> onPing(WebSocket from, ByteBuffer data) {
        return onPong(from, data);
    }

    @Override
    public @Nullable CompletionStage<?> onPong(WebSocket from, ByteBuffer data) {
        heard = true;
        from.request(1);
        return null;
    }

    @Override
    public @Nullable CompletionStage<?> onClose(WebSocket from, int status, String reason) {
        end("it closed the connection with status " + status);
        return null;
    }

    @Override
    public void onError(WebSocket from, Throwable error) {
        failed(error);
    }

    private void add(WebSocket from, byte[] bytes, boolean last) {
        heard = true;
        int room = maxBytes - message.size();
        tooLong |= bytes.length > room;
        message.write(bytes, 0, Math.min(room, bytes.length));
        if (last) {
            messages.add(new Message(ByteBuffer.wrap(message.toByteArray()), tooLong));
            message.reset();
            tooLong = false;
        } else {
            from.request(1);
        }
    }

    /** The words of the client and of the server are left out, since they may quote the address or a header. */
    private void failed(Throwable failure) {
        Throwable cause =
                failure instanceof CompletionException && failure.getCause() != null ? failure.getCause() : failure;
        end(
                cause instanceof WebSocketHandshakeException refusal
                        ? "it answered with HTTP status "
                                + refusal.getResponse().statusCode()
                        : cause.getClass().getSimpleName());
    }

    private void end(String reason) {
        if (ending == null) {
            ending = reason;
        }
    }
}
