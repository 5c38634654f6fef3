package dev.tailrace.files;

import dev.tailrace.core.io.SourceContext;
import dev.tailrace.core.row.Int64Field;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;
import dev.tailrace.core.row.StringField;
import dev.tailrace.files.RecordFramer.Step;
import java.io.IOException;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** The position of a {@link FileSource}: its last line, and what the lines so far have settled or counted. */
final class LinePlace {
    private final Schema schema = Schema.builder()
            .int64("line")
            .int64("offset")
            .int64("checksum")
            .string("charset")
            .int64("left_out")
            .int64("rounded")
            .build();
    private final Int64Field line = schema.int64Field("line");
    private final Int64Field offset = schema.int64Field("offset");
    private final Int64Field checksum = schema.int64Field("checksum");
    private final StringField charset = schema.stringField("charset");
    private final Int64Field leftOut = schema.int64Field("left_out");
    private final Int64Field rounded = schema.int64Field("rounded");
    private final CRC32C crc = new CRC32C();
    private final RowBuilder row;

    LinePlace(SourceContext context) {
        row = context.position(schema);
    }

    void moveTo(NumberedLines lines) {
        row.set(line, lines.number()).set(offset, lines.offset()).set(checksum, checksumOf(lines));
    }

    /** Moves fresh lines past those that have been read. */
    void resume(NumberedLines lines) throws IOException {
        if (row.get(line) > 0) {
            lines.skipTo(row.get(offset), row.get(line));
            if (lines.next(true) != Step.RECORD
                    || lines.offset() != row.get(offset)
                    || checksumOf(lines) != row.get(checksum)) {
                throw new IOException(
                        "its line %d, the last that was read from it before, has changed or moved. Restore the file."
                                .formatted(row.get(line)));
            }
        }
    }

    void save(LineEncoding encoding, @Nullable Tally tally) {
        row.set(charset, encoding.charset());
        if (tally != null) {
            row.set(leftOut, row.get(leftOut) + tally.takeLeftOut())
                    .set(rounded, row.get(rounded) + tally.takeRounded());
        }
    }

    String charset() {
        return row.getString(charset);
    }

    long leftOut() {
        return row.get(leftOut);
    }

    long rounded() {
        return row.get(rounded);
    }

    private long checksumOf(NumberedLines lines) {
        crc.reset();
        crc.update(lines.array(), lines.start(), lines.length());
        return crc.getValue();
    }
}
