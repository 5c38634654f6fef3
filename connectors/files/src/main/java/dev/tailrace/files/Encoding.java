package dev.tailrace.files;

import dev.tailrace.core.io.Format;
import dev.tailrace.core.row.Schema;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.zip.Deflater;
import org.jspecify.annotations.Nullable;

/**
 * How a sink turns rows into the bytes of a file. Immutable.
 *
 * @param changeColumn null if the stream is append-only
 */
record Encoding(Syntax syntax, @Nullable String changeColumn, boolean gzip) {
    /** The lines of a file, without their endings. */
    interface Syntax {
        Format.Encoder encoder(Schema schema);

        default @Nullable ByteBuffer header(Schema schema) {
            return null;
        }
    }

    Format.Encoder encoder(Schema schema) {
        return changeColumn == null ? syntax.encoder(schema) : new ChangeEncoder(schema, changeColumn, syntax);
    }

    /** What every file starts with. In gzip it is stored as it is, so that it is the same with every zlib. */
    byte[] header(Schema schema) throws IOException {
        ByteBuffer names = syntax.header(changeColumn == null ? schema : ChangeEncoder.widen(schema, changeColumn));
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (LineWriter lines = new LineWriter(gzip ? new GzipMembers(bytes, Deflater.NO_COMPRESSION) : bytes)) {
            if (names != null) {
                lines.write(names);
            }
            lines.drain();
            lines.flush();
        }
        return bytes.toByteArray();
    }

    LineWriter writerOn(OutputStream target) {
        return new LineWriter(gzip ? new GzipMembers(target, Deflater.DEFAULT_COMPRESSION) : target);
    }
}
