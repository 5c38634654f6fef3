package dev.tailrace.files;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** An input opened at its first row of data. Closing it closes the input. */
final class Table implements Closeable {
    /** Room for titles above a header of the greatest size. */
    private static final int PREVIEW_SLACK_BYTES = 1 << 20;

    private final InputStream file;
    private final Layout layout;
    private final RecordReader records;
    private final boolean knownUtf8;

    private Table(
            InputStream file, List<WantedColumn> wanted, ReadOptions options, int maxRecordBytes, AtomicLong bytesRead)
            throws IOException {
        this.file = file;
        Unwrapped text =
                Unwrapped.of(new CountingInput(file, bytesRead, options.input().isRegularFile()), options.charset());
        Lookahead start = new Lookahead(text.bytes(), maxRecordBytes + PREVIEW_SLACK_BYTES);
        knownUtf8 = text.knownUtf8();
        layout = new LayoutFinder(start, wanted, options, maxRecordBytes).find();
        long skippedLines = Math.max(layout.skippedLines(), options.skipLines());
        records = new RecordReader(start.from(0), layout.separator(), maxRecordBytes, skippedLines);
    }

    static Table open(List<WantedColumn> wanted, ReadOptions options, int maxRecordBytes, AtomicLong bytesRead)
            throws IOException {
        InputStream file = options.input().open();
        try {
            return new Table(file, wanted, options, maxRecordBytes, bytesRead);
        } catch (IOException | RuntimeException e) {
            try (file) {
                throw e;
            }
        }
    }

    Layout layout() {
        return layout;
    }

    RecordReader records() {
        return records;
    }

    boolean knownUtf8() {
        return knownUtf8;
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
