package dev.tailrace.files;

import dev.tailrace.core.io.SinkContext;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** A stream, or a file that each run starts anew. */
final class PlainDestination implements Destination {
    private final Output output;
    private final Encoding encoding;
    private @Nullable OutputStream stream;
    private @Nullable LineWriter lines;

    PlainDestination(Output output, Encoding encoding) {
        this.output = output;
        this.encoding = encoding;
    }

    @Override
    public void write(ByteBuffer line, SinkContext context) throws IOException {
        started(context).write(line);
    }

    @Override
    public void flush(SinkContext context) throws IOException {
        if (lines != null) {
            lines.flush();
        }
    }

    @Override
    public void close(SinkContext context) throws IOException {
        try {
            if (lines != null || context.finished()) {
                try (LineWriter writer = started(context)) {
                    writer.flush();
                }
            }
        } finally {
            if (stream != null && output.owned()) {
                stream.close();
            }
        }
    }

    /** Opening late means that a job which fails at its start has destroyed nothing. */
    private LineWriter started(SinkContext context) throws IOException {
        if (lines == null) {
            stream = output.open();
            lines = encoding.writerOn(stream);
            stream.write(encoding.header(context.schema()));
        }
        return lines;
    }
}
