package dev.tailrace.files;

import dev.tailrace.core.io.ResultNumber;
import dev.tailrace.core.io.SequencedSink;
import dev.tailrace.core.io.SinkContext;
import java.io.IOException;
import java.nio.ByteBuffer;

/** Where the lines of an open {@link FileSink} go. The methods are those of a {@link SequencedSink}. */
interface Destination {
    default ResultNumber last() {
        return ResultNumber.NONE;
    }

    void write(ByteBuffer line, SinkContext context) throws IOException;

    default void endOfChange(SinkContext context) throws IOException {}

    void flush(SinkContext context) throws IOException;

    default void sync() throws IOException {}

    void close(SinkContext context) throws IOException;
}
