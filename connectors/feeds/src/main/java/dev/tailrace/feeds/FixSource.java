package dev.tailrace.feeds;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.io.Source;
import dev.tailrace.core.io.SourceContext;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Reads FIX messages from a file or a stream. A bad message, and garbage between messages, is rejected with its offset and its
 * bytes, and reading goes on at the next {@code 8=FIX}.
 *
 * <p>Delivery: each message of a file enters a job with checkpoints <b>exactly once</b>; a restart refuses a file in which the
 * bytes already read have changed. A stream gives <b>at most once</b>: what was read but not yet journalled is lost in a crash.
 *
 * <p>Threading: an instance serves one job. Any thread may call {@link #skippedMessages()}.
 */
public final class FixSource implements Source {
    private static final int PIECES_PER_POLL = 256;

    private final @Nullable Path file;
    private final String name;
    private final FixFormat format;
    private final AtomicLong skipped = new AtomicLong();
    private @Nullable ByteWindow window;
    private @Nullable FixReader reader;
    private @Nullable FilePosition position;

    FixSource(@Nullable Path file, @Nullable InputStream stream, String name, FixFormat format) {
        this.file = file;
        this.name = name;
        this.format = format;
        window = stream == null ? null : new ByteWindow(stream);
    }

    /** The number of messages in this run that were sound, but of a type that gives no rows. */
    public long skippedMessages() {
        return skipped.get();
    }

    @Override
    public boolean bounded() {
        return file != null;
    }

    @Override
    public boolean blocking() {
        return true;
    }

    @Override
    public void open(SourceContext context) throws IOException {
        if (reader != null) {
            throw new IllegalStateException(
                    "The source of %s has already served a job. Make a new one.".formatted(name));
        }
        FixDecoder decoder = new FixDecoder(format, context.schema());
        ByteWindow in = file == null ? requireNonNull(window) : FeedFile.open(file);
        window = in;
        reader = new FixReader(in, name, decoder, skipped);
        if (file != null) {
            position = new FilePosition(context);
            while (in.offset() < position.offset() && in.has(1)) {
                in.start += (int) Math.min(in.end - in.start, position.offset() - in.offset());
            }
            position.checkReached(in, file);
            reader.atLineStart = position.offset() == 0 || position.flag();
        }
    }

    @Override
    public Progress poll(SourceContext context) throws IOException {
        ByteWindow in = requireNonNull(window);
        FixReader pieces = requireNonNull(reader);
        int taken = 0;
        while (taken < PIECES_PER_POLL && pieces.next(context)) {
            taken++;
        }
        // Rows in hand go out before any wait, so that a live feed is never held back.
        if (taken == 0) {
            in.fill();
        }
        if (position != null) {
            position.save(in.offset(), in.checksum());
            position.flag(pieces.atLineStart);
        }
        return in.ended() && in.start == in.end ? Progress.ENDED : Progress.EMITTED;
    }

    @Override
    public void close() throws IOException {
        if (window != null) {
            window.close();
        }
    }
}
