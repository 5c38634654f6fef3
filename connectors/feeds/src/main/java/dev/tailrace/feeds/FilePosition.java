package dev.tailrace.feeds;

import dev.tailrace.core.io.SourceContext;
import dev.tailrace.core.row.BooleanField;
import dev.tailrace.core.row.Int64Field;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;
import java.io.IOException;

/** How far a source has read a file, with a checksum that shows after a restart whether it is the same file. */
final class FilePosition {
    private static final Schema SCHEMA =
            Schema.builder().int64("offset").int64("checksum").bool("flag").build();
    private static final Int64Field OFFSET = SCHEMA.int64Field("offset");
    private static final Int64Field CHECKSUM = SCHEMA.int64Field("checksum");
    private static final BooleanField FLAG = SCHEMA.booleanField("flag");

    private final RowBuilder row;

    FilePosition(SourceContext context) {
        row = context.position(SCHEMA);
    }

    long offset() {
        return row.get(OFFSET);
    }

    /** One bit for the source's own use. */
    boolean flag() {
        return row.get(FLAG);
    }

    void flag(boolean value) {
        row.set(FLAG, value);
    }

    void save(long offset, long checksum) {
        row.set(OFFSET, offset).set(CHECKSUM, checksum);
    }

    /** Fails unless the window has come to this position over the same bytes as before. */
    void checkReached(ByteWindow window, Object file) throws IOException {
        if (window.offset() != offset() || window.checksum() != row.get(CHECKSUM)) {
            throw new IOException(
                    "%s no longer begins with the %d bytes that were read from it before. Restore the file."
                            .formatted(file, offset()));
        }
    }
}
