package dev.tailrace.files;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.io.Format;
import dev.tailrace.core.io.MalformedException;
import dev.tailrace.core.io.Source;
import dev.tailrace.core.io.SourceContext;
import dev.tailrace.files.RecordFramer.Step;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Reads a file or a stream to its end, gzipped or not, with each line a message in some {@link Format}. Byte-order marks, UTF-16,
 * Windows-1252 and any line ending need no option. A line that the format refuses is {@linkplain SourceContext#reject rejected} with its number and bytes.
 *
 * <p>Delivery: each line enters a job with checkpoints <b>exactly once</b>, as long as the file is unchanged, or the stream gives the
 * same bytes from its start. After a restart the source seeks to its last line; gzip, a stream and converted text are read up to there, but not
 * parsed. It notices only a change that alters or moves that line.
 *
 * <p>Threading: an instance serves one job. Any thread may call {@link #bytesRead()}.
 */
public final class FileSource implements Source {
    private static final int LINES_PER_POLL = 256;

    private final Input input;
    private final Format format;
    private final @Nullable Charset charset;
    private final int skipLines;
    private final int maxLineBytes;
    private final boolean keepsBlankLines;
    private final boolean isPart;
    private final Consumer<String> notices;
    private final AtomicLong bytesRead = new AtomicLong();
    private Format.@Nullable Decoder decoder;
    private @Nullable LinePlace place;
    private @Nullable InputStream file;
    private @Nullable NumberedLines lines;
    private @Nullable LineEncoding encoding;

    private FileSource(Builder builder, boolean isPart) {
        this.isPart = isPart;
        input = builder.input;
        format = builder.format;
        charset = builder.charset;
        skipLines = builder.skipLines;
        maxLineBytes = builder.maxLineBytes;
        keepsBlankLines = builder.keepsBlankLines;
        notices = builder.notices;
    }

    /** Reads a file of any file system. */
    public static Builder builder(Path file, Format format) {
        return new Builder(new Input.OfPath(requireNonNull(file)), format);
    }

    /**
     * Reads a stream, passing each row on as it arrives, and closes it at the end. A job that is stopped interrupts the reading thread.
     *
     * @param name what messages call the stream
     */
    public static Builder builder(InputStream stream, String name, Format format) {
        return new Builder(new Input.OfStream(requireNonNull(stream), requireNonNull(name)), format);
    }

    /**
     * Reads one file or connection of a live source. The job's limit on a row is that on a line. No encoding is guessed, since
     * one damaged line would settle it for good, and a format such as FIX counts the bytes as they were sent.
     */
    static FileSource ofPart(Input input, Format format) {
        return new FileSource(new Builder(input, format), true);
    }

    /** How much of the file has been read, in its own bytes, compressed or not. For showing progress. */
    public long bytesRead() {
        return bytesRead.get();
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
        if (place != null) {
            throw new IllegalStateException(
                    "The source of %s has already served a job. Make a new one for each.".formatted(input.name()));
        }
        place = new LinePlace(context);
        decoder = format.decoder(context.schema());
        if (decoder instanceof JsonDecoder json) {
            json.absentPaths.reportTo(notices, input.name());
        }
        try {
            // A pipe may be silent for long, and starting a job should not wait for it.
            if (input.isRegularFile()) {
                start(place, context);
            }
        } catch (IOException e) {
            throw input.cannotRead(e);
        }
    }

    @Override
    public Progress poll(SourceContext context) throws IOException {
        LinePlace at = requireNonNull(place);
        try {
            if (lines == null) {
                start(at, context);
            }
            if (read(context, requireNonNull(lines), requireNonNull(encoding), at) != Step.END) {
                return Progress.EMITTED;
            }
        } catch (IOException e) {
            throw input.cannotRead(e);
        }
        if (decoder instanceof JsonDecoder json) {
            json.absentPaths.report();
        }
        if (at.leftOut() > 0) {
            notices.accept("Left out %d of the messages in %s, since they were not chosen or their array was empty."
                    .formatted(at.leftOut(), input.name()));
        }
        if (at.rounded() > 0) {
            notices.accept(
                    "Rounded %d of the values in %s, which had too many digits.".formatted(at.rounded(), input.name()));
        }
        return Progress.ENDED;
    }

    @Override
    public void close() throws IOException {
        if (file != null) {
            file.close();
        } else if (input instanceof Input.OfStream unread) {
            unread.stream().close();
        }
    }

    private void start(LinePlace at, SourceContext context) throws IOException {
        file = input.open();
        Unwrapped text = Unwrapped.of(new CountingInput(file, bytesRead, input.isRegularFile()), charset);
        encoding = new LineEncoding(
                text.knownUtf8(),
                at.charset(),
                () -> notices.accept(input.name()
                        + " is not UTF-8, so it is read as Windows-1252. If its text looks wrong, give charset(...)."));
        lines = new NumberedLines(text.bytes(), isPart ? context.maxRowBytes() : maxLineBytes);
        at.resume(lines);
    }

    private Step read(SourceContext context, NumberedLines from, LineEncoding line, LinePlace at) throws IOException {
        Step step = Step.RECORD;
        // Rows in hand go out before any wait, so that a live feed is never held back.
        for (int i = 0; i < LINES_PER_POLL && (step = from.next(i == 0)) == Step.RECORD; i++) {
            if (from.number() > skipLines && (keepsBlankLines || !from.isBlank())) {
                try {
                    decode(from, line, context);
                } catch (MalformedException e) {
                    context.reject(
                            input.name() + ", line " + from.number(),
                            requireNonNull(e.getMessage()),
                            format.withoutSecrets(from.copy()));
                }
            }
            at.moveTo(from);
        }
        at.save(line, decoder instanceof Tally.Keeper keeper ? keeper.tally() : null);
        return step;
    }

    private void decode(NumberedLines from, LineEncoding line, SourceContext context) throws MalformedException {
        if (from.tooLong()) {
            throw new MalformedException("the line is longer than the limit of %d bytes. Split it, or raise %s(...)."
                    .formatted(from.length(), isPart ? "the job's maxRowBytes" : "maxLineBytes"));
        }
        if (isPart) {
            requireNonNull(decoder).decode(from.array(), from.start(), from.length(), context);
        } else {
            line.convert(from);
            requireNonNull(decoder).decode(line.array(), line.start(), line.length(), context);
        }
    }

    /** Collects options. One thread at a time. */
    public static final class Builder {
        private final Input input;
        private final Format format;
        private @Nullable Charset charset;
        private int skipLines;
        private int maxLineBytes = 1 << 20;
        private boolean keepsBlankLines;
        private Consumer<String> notices =
                notice -> LoggerFactory.getLogger(FileSource.class).warn("{}", notice);

        private Builder(Input input, Format format) {
            this.input = input;
            this.format = requireNonNull(format);
        }

        /** The encoding of a file that has no byte-order mark. UTF-8, UTF-16 and Windows-1252 need none. */
        public Builder charset(Charset charset) {
            this.charset = requireNonNull(charset);
            return this;
        }

        /** Ignores this many lines at the top. */
        public Builder skipLines(int count) {
            if (count < 0) {
                throw new IllegalArgumentException("Cannot skip %d lines. Give zero or more.".formatted(count));
            }
            skipLines = count;
            return this;
        }

        /** A longer line is a bad record, and is never held whole. The default is 1 MiB, and the most 16 MiB. */
        public Builder maxLineBytes(int bytes) {
            if (bytes < 1 || bytes > MessageText.MAX_BYTES) {
                throw new IllegalArgumentException(
                        "The limit is %d bytes. Give one from 1 to %d.".formatted(bytes, MessageText.MAX_BYTES));
            }
            maxLineBytes = bytes;
            return this;
        }

        /** Gives the format the lines that are empty or all blanks, which by default are passed over. */
        public Builder keepBlankLines() {
            keepsBlankLines = true;
            return this;
        }

        /** Takes the sentences about what was left out, assumed or rounded, which by default are logged as warnings. It is called on the source's thread. */
        public Builder notices(Consumer<String> listener) {
            notices = requireNonNull(listener);
            return this;
        }

        /** Nothing is opened until a job starts. */
        public FileSource build() {
            return new FileSource(this, false);
        }
    }
}
