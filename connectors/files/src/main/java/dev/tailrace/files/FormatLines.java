package dev.tailrace.files;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.io.Format;
import dev.tailrace.core.io.MalformedException;
import dev.tailrace.core.io.Source;
import dev.tailrace.core.io.SourceContext;
import dev.tailrace.core.row.Int64Field;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLong;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/** Decodes each line of one input as a message. Its position is the end of a whole line. */
final class FormatLines implements Source {
    private static final int LINES_PER_POLL = 256;
    private static final int READ_BYTES = 1 << 16;
    private static final Schema POSITION =
            Schema.builder().int64("offset").int64("line").build();
    private static final Int64Field OFFSET = POSITION.int64Field("offset");
    private static final Int64Field LINE = POSITION.int64Field("line");

    private final Input input;
    private final Format format;
    private Format.@Nullable Decoder decoder;
    private RowBuilder position = POSITION.newRow();
    private @Nullable InputStream file;
    private @Nullable InputStream text;
    private byte[] buffer = new byte[0];
    private int start;
    private int scanned;
    private int limit;
    /** The bytes of text that came before the buffer. */
    private long passed;
    /** The first bytes of a line that is too long to keep. */
    private byte @Nullable [] overlong;

    private boolean ended;

    FormatLines(Input input, Format format) {
        this.input = input;
        this.format = format;
    }

    @Override
    public void open(SourceContext context) throws IOException {
        position = context.position(POSITION);
        decoder = format.decoder(context.schema());
        if (input.isRegularFile()) {
            try {
                start();
            } catch (IOException e) {
                throw cannotRead(e);
            }
        }
    }

    @Override
    public Progress poll(SourceContext context) throws IOException {
        int lines = 0;
        while (lines < LINES_PER_POLL && scan()) {
            take(context, scanned + 1);
            lines++;
        }
        if (lines > 0) {
            return Progress.EMITTED;
        }
        if (ended) {
            if (start < limit || overlong != null) {
                take(context, limit);
            }
            return Progress.ENDED;
        }
        try {
            fill(text != null ? text : start(), context.maxRowBytes());
        } catch (IOException e) {
            throw cannotRead(e);
        }
        return Progress.EMITTED;
    }

    @Override
    public void close() throws IOException {
        if (file != null) {
            file.close();
        }
    }

    private InputStream start() throws IOException {
        file = input.open();
        InputStream opened = Unwrapped.of(new CountingInput(file, new AtomicLong(), input.isRegularFile()), null)
                .bytes();
        passed = position.get(OFFSET);
        opened.skipNBytes(passed);
        buffer = new byte[2 * READ_BYTES];
        text = opened;
        return opened;
    }

    private boolean scan() {
        while (scanned < limit && buffer[scanned] != '\n') {
            scanned++;
        }
        return scanned < limit;
    }

    private void take(SourceContext context, int next) {
        int length = scanned - start - (scanned > start && buffer[scanned - 1] == '\r' ? 1 : 0);
        position.set(OFFSET, passed + next).add(LINE, 1);
        if (overlong != null || length > context.maxRowBytes()) {
            reject(
                    context,
                    "the line is longer than the limit of %d bytes. Raise the job's maxRowBytes(...)."
                            .formatted(context.maxRowBytes()),
                    overlong != null ? overlong : copy(context.maxRowBytes()));
            overlong = null;
        } else if (length > 0) {
            try {
                requireNonNull(decoder).decode(buffer, start, length, context);
            } catch (MalformedException e) {
                reject(context, String.valueOf(e.getMessage()), copy(length));
            }
        }
        start = next;
        scanned = next;
    }

    private void fill(InputStream from, int maxLineBytes) throws IOException {
        if (limit - start - 1 > maxLineBytes) {
            overlong = overlong != null ? overlong : copy(maxLineBytes);
            start = limit;
        }
        if (buffer.length - limit < READ_BYTES) {
            int kept = limit - start;
            byte[] target = buffer.length - kept < READ_BYTES ? new byte[2 * buffer.length] : buffer;
            System.arraycopy(buffer, start, target, 0, kept);
            buffer = target;
            passed += start;
            start = 0;
            scanned = kept;
            limit = kept;
        }
        int read = from.read(buffer, limit, READ_BYTES);
        ended = read < 0;
        limit += Math.max(read, 0);
    }

    private byte[] copy(int length) {
        return Arrays.copyOfRange(buffer, start, start + length);
    }

    private void reject(SourceContext context, String reason, byte[] bytes) {
        context.reject(input.name() + ", line " + position.get(LINE), reason, bytes);
    }

    private IOException cannotRead(IOException cause) {
        String reason = cause instanceof EOFException || cause instanceof ZipException
                ? "it is cut short or damaged. Fetch the file again."
                : cause.getMessage();
        return new IOException("Cannot read %s: %s".formatted(input.name(), reason), cause);
    }
}
