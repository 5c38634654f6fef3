package dev.tailrace.files;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.io.Format;
import dev.tailrace.core.io.OutputMode;
import dev.tailrace.core.io.ResultNumber;
import dev.tailrace.core.io.Sink;
import dev.tailrace.core.io.SinkContext;
import dev.tailrace.core.row.ChangeKind;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.Schema;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Writes each row as one line, in any {@link Format}, to a file or a stream. A failed write fails the job. Rows are
 * passed on whenever no more are at hand.
 *
 * <p>Delivery: <b>exactly once</b> to a file in a job with checkpoints. The number of the last row and the file's length
 * are kept beside it in {@code NAME.commit}; a restart cuts the file back to that length, and each checkpoint forces
 * both to disk. A file that someone else has changed, or that another such job is writing, is refused. To a stream,
 * delivery is <b>at least once</b>: after a crash it gets any header and the rows since the last checkpoint again.
 * Without checkpoints each run starts the file anew, and nothing is forced to disk.
 *
 * <p>Threading: an instance serves one job.
 */
public sealed class FileSink implements Sink permits SequencedFileSink {
    private record Open(Format.Encoder encoder, Destination destination) {}

    private final SinkPlan plan;
    private volatile @Nullable Open open;

    FileSink(SinkPlan plan) {
        this.plan = plan;
    }

    static FileSink of(SinkPlan plan) {
        return plan.isSequenced() ? new SequencedFileSink(plan) : new FileSink(plan);
    }

    /** Writes a file. Without checkpoints, one that exists is left alone until the first row or the end of the input. */
    public static Builder builder(Path file, Format format) {
        return new Builder(new Output.OfPath(requireNonNull(file)), format);
    }

    /**
     * Writes to a stream, which it flushes but does not close.
     *
     * @param name what messages call the stream
     */
    public static Builder builder(OutputStream stream, String name, Format format) {
        return new Builder(new Output.OfStream(requireNonNull(stream), requireNonNull(name)), format);
    }

    @Override
    public OutputMode mode() {
        return plan.mode();
    }

    @Override
    public boolean blocking() {
        return true;
    }

    @Override
    public void check(Schema schema) {
        plan.encoding().encoder(schema);
    }

    @Override
    public void open(SinkContext context) throws IOException {
        try {
            open = new Open(plan.encoding().encoder(context.schema()), plan.open(context));
        } catch (IOException e) {
            throw cannotWrite(e);
        }
    }

    @Override
    public void write(Row row, SinkContext context) throws IOException {
        Open now = requireNonNull(open);
        try {
            now.destination().write(now.encoder().encode(row), context);
        } catch (IOException e) {
            throw cannotWrite(e);
        }
    }

    @Override
    public void endOfChange(SinkContext context) throws IOException {
        pass(Destination::endOfChange, context);
    }

    @Override
    public void flush(SinkContext context) throws IOException {
        pass(Destination::flush, context);
    }

    @Override
    public void sync() throws IOException {
        Open now = open;
        try {
            if (now != null) {
                now.destination().sync();
            }
        } catch (IOException e) {
            throw cannotWrite(e);
        }
    }

    @Override
    public void close(SinkContext context) throws IOException {
        pass(Destination::close, context);
    }

    ResultNumber lastHeld() {
        return requireNonNull(open).destination().last();
    }

    private void pass(Call call, SinkContext context) throws IOException {
        Open now = open;
        try {
            if (now != null) {
                call.on(now.destination(), context);
            }
        } catch (IOException e) {
            throw cannotWrite(e);
        }
    }

    private IOException cannotWrite(IOException cause) {
        return new IOException("Cannot write %s: %s".formatted(plan.output().name(), cause.getMessage()), cause);
    }

    private interface Call {
        void on(Destination destination, SinkContext context) throws IOException;
    }

    /** Collects options. One thread at a time. */
    public static final class Builder {
        private final SinkOptions options;
        private final Format format;

        private Builder(Output output, Format format) {
            options = new SinkOptions(output);
            this.format = requireNonNull(format);
        }

        /** Compresses the output. Each flush ends a gzip member, so a mere trickle of rows grows instead. */
        public Builder gzip() {
            options.gzip = true;
            return this;
        }

        /** Takes an updating stream as a full changelog, with each row's {@link ChangeKind} in a new first column. */
        public Builder changeColumn(String name) {
            return changeColumn(name, OutputMode.RETRACT);
        }

        /** As {@link #changeColumn(String)}. {@code UPDATE} leaves the old values out, and needs a key. */
        public Builder changeColumn(String name, OutputMode mode) {
            options.changes(name, mode);
            return this;
        }

        /**
         * Lets a job with checkpoints empty a file that is already there, as one without does. Give it on a first run
         * only. It has no effect once the job has a checkpoint with results in it.
         */
        public Builder replaceExisting() {
            options.replaces = true;
            return this;
        }

        /** Writes numbered files in place of one: {@code bars.csv} gives {@code bars-0000000001.csv} and so on. Each appears whole, and with checkpoints they hold each row <b>exactly once</b>. See {@code docs/rolling-files.md}. */
        public Builder rolling(Rollover rule) {
            options.rolling = requireNonNull(rule);
            return this;
        }

        /** Nothing is opened until a job has something to write, or one with checkpoints starts. */
        public FileSink build() {
            return of(options.plan(format::encoder));
        }
    }
}
