package dev.tailrace.files;

import dev.tailrace.core.io.ResultNumber;
import dev.tailrace.core.io.SinkContext;
import java.io.IOException;
import java.nio.ByteBuffer;

/** A file that holds each result once, since it commits its last number at every flush. */
final class CommittedDestination implements Destination {
    private final CommittedFile file;
    private final LineWriter lines;
    private long epoch;
    private long sequence;
    /** Whether whole rows await a commit. Not so after a failure, which may have left half a row. */
    private boolean pending;

    CommittedDestination(CommittedFile file, Encoding encoding) {
        this.file = file;
        lines = encoding.writerOn(file);
    }

    @Override
    public ResultNumber last() {
        return file.last();
    }

    @Override
    public void write(ByteBuffer line, SinkContext context) throws IOException {
        pending = false;
        lines.write(line);
        epoch = context.epoch();
        sequence = context.sequence();
        pending = true;
    }

    @Override
    public void flush(SinkContext context) throws IOException {
        if (pending) {
            pending = false;
            lines.flush();
            // A job without checkpoints numbers its results from 1 in each run, which no later job may rely on.
            file.commit(context.checkpointed() ? new ResultNumber(epoch, sequence) : ResultNumber.NONE);
        }
    }

    @Override
    public void sync() throws IOException {
        file.sync();
    }

    @Override
    public void close(SinkContext context) throws IOException {
        try (file;
                lines) {
            flush(context);
        }
    }
}
