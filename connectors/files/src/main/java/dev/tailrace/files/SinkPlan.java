package dev.tailrace.files;

import dev.tailrace.core.io.OutputMode;
import dev.tailrace.core.io.ResultNumber;
import dev.tailrace.core.io.SinkContext;
import java.io.IOException;
import java.nio.file.FileSystems;
import org.jspecify.annotations.Nullable;

/** All that a {@link FileSink} was built with. Immutable. */
record SinkPlan(
        Output output,
        Encoding encoding,
        OutputMode mode,
        boolean replaces,
        @Nullable Rollover rolling) {
    boolean isSequenced() {
        return output instanceof Output.OfPath;
    }

    Destination open(SinkContext context) throws IOException {
        output.check();
        if (rolling != null && output instanceof Output.OfPath pattern) {
            return RollingDestination.open(pattern.path(), rolling, encoding, context);
        }
        if (!(output instanceof Output.OfPath file) || !context.checkpointed()) {
            return new PlainDestination(output, encoding);
        }
        if (!file.path().getFileSystem().equals(FileSystems.getDefault())) {
            throw new IOException(
                    "a job with checkpoints can resume a file only on the default file system. Write rolling files.");
        }
        ResultNumber checkpointed = new ResultNumber(context.epoch(), context.sequence());
        byte[] header = encoding.header(context.schema());
        return new CommittedDestination(
                CommittedFile.open(file.path(), header, replaces && !context.resumed(), checkpointed), encoding);
    }
}
