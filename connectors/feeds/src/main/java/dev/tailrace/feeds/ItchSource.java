package dev.tailrace.feeds;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.io.MalformedException;
import dev.tailrace.core.io.Source;
import dev.tailrace.core.io.SourceContext;
import dev.tailrace.core.row.RowBuilder;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Reads a TotalView-ITCH 5.0 file into rows of {@link Itch#EVENT}. A message that makes no sense is rejected with its offset.
 *
 * <p>Delivery: each message enters a job with checkpoints <b>exactly once</b>. After a restart the source decodes the file up
 * to its position, to learn the symbols and live orders again, and refuses a file in which those bytes have changed.
 *
 * <p>Threading: an instance serves one job. Any thread may call {@link #messages}.
 */
public final class ItchSource implements Source {
    private static final int MESSAGES_PER_POLL = 256;

    private final Path file;
    private final ItchDecoder decoder;
    private @Nullable FilePosition position;
    private @Nullable ByteWindow window;

    ItchSource(Path file, LocalDate day) {
        this.file = file;
        decoder = new ItchDecoder(day);
    }

    /** The number of good messages of a type since the start of the file, whether or not that type gives rows. */
    public long messages(char type) {
        return decoder.messages(type);
    }

    @Override
    public boolean bounded() {
        return true;
    }

    @Override
    public boolean blocking() {
        return true;
    }

    @Override
    public void open(SourceContext context) throws IOException {
        if (position != null) {
            throw new IllegalStateException(
                    "The source of %s has already served a job. Make a new one.".formatted(file));
        }
        ItchDecoder.checkSchema(context);
        position = new FilePosition(context);
        window = FeedFile.open(file);
        boolean more = true;
        while (more && window.offset() < position.offset()) {
            more = next(window, null);
        }
        position.checkReached(window, file);
    }

    @Override
    public Progress poll(SourceContext context) throws IOException {
        ByteWindow in = requireNonNull(window);
        boolean more = true;
        for (int i = 0; more && i < MESSAGES_PER_POLL; i++) {
            more = next(in, context);
        }
        requireNonNull(position).save(in.offset(), in.checksum());
        return more ? Progress.EMITTED : Progress.ENDED;
    }

    /** Reads one message, in silence if there is no context. Returns false at the end of the file. */
    private boolean next(ByteWindow in, @Nullable SourceContext context) throws IOException {
        int length = in.blockLength();
        if (length < 0 || (length == 0 && !in.has(3))) {
            // An empty message is how such a file may mark its end.
            if (length < 0 && in.end > in.start) {
                reject(in, in.end - in.start, "The file ends inside a message. Fetch it again.", context);
            }
            in.start = in.end;
            return false;
        }
        try {
            RowBuilder row = decoder.decode(in.bytes, in.start + 2, length);
            if (row != null && context != null) {
                context.emit(row);
            }
        } catch (MalformedException e) {
            reject(in, 2 + length, requireNonNull(e.getMessage()), context);
        }
        in.start += 2 + length;
        return true;
    }

    private void reject(ByteWindow in, int length, String reason, @Nullable SourceContext context) {
        if (context != null) {
            context.reject(
                    file + ", byte " + in.offset(), reason, Arrays.copyOfRange(in.bytes, in.start, in.start + length));
        }
    }

    @Override
    public void close() throws IOException {
        if (window != null) {
            window.close();
        }
    }
}
