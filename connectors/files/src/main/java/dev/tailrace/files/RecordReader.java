package dev.tailrace.files;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import dev.tailrace.files.RecordFramer.Fault;
import dev.tailrace.files.RecordFramer.Step;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.util.Iterator;

/**
 * Splits each record into cells, with FastCSV unless it is a {@link PlainRecord}, and passes over the blank ones.
 *
 * <p>FastCSV sees one character for each byte. That is sound because separators and quotes are ASCII, and it leaves
 * decoding to the cells that are used.
 */
final class RecordReader {
    private final RecordFramer framer;
    private final Cells cells = new Cells();
    private final Iterator<Cells> parser;
    /** Slower, so it gets only the records that need it. */
    private final CsvReader.CsvReaderBuilder paddedQuoteParser;

    RecordReader(InputStream in, char separator, int maxRecordBytes, long skippedLines) throws IOException {
        framer = new RecordFramer(in, separator, maxRecordBytes);
        framer.skipLines(skippedLines);
        parser = parserFor(separator).build(cells, new RecordInHand()).iterator();
        paddedQuoteParser = parserFor(separator).trimWhitespacesAroundQuotes(true);
    }

    /** Moves to the next record that is not blank. One with a {@link #fault()} has no cells. */
    Step next(boolean mayWait) throws IOException {
        while (true) {
            Step step = framer.next(mayWait);
            if (step != Step.RECORD) {
                return step;
            }
            if (framer.fault() != Fault.NONE) {
                cells.clear();
                return step;
            }
            if (framer.hasPaddedQuote()) {
                paddedQuoteParser.ofSingleCsvRecord(cells, new String(framer.bytes(), StandardCharsets.ISO_8859_1));
            } else if (!framer.showIfPlain(cells)) {
                parser.next();
            }
            if (!cells.isBlankFrom(0)) {
                return step;
            }
        }
    }

    /** Moves to the record that starts here, and says whether there is one. Call it before the first {@link #next}. */
    boolean resumeAt(long offset, long line) throws IOException {
        framer.skipTo(offset, line);
        return next(true) == Step.RECORD && framer.offset() == offset;
    }

    long offset() {
        return framer.offset();
    }

    /** A record that is too long counts as 0, since how much of it has been seen depends on how it was read. */
    int length() {
        return framer.fault() == Fault.TOO_LONG ? 0 : framer.length();
    }

    Cells cells() {
        return cells;
    }

    Fault fault() {
        return framer.fault();
    }

    long line() {
        return framer.line();
    }

    long lastLine() {
        return framer.lastLine();
    }

    byte[] bytes() {
        return framer.bytes();
    }

    private static CsvReader.CsvReaderBuilder parserFor(char separator) {
        return CsvReader.builder()
                .fieldSeparator(separator)
                .skipEmptyLines(false)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .maxBufferSize(Integer.MAX_VALUE);
    }

    /** Gives the framer's record and then a line feed, at which the parser stops asking. */
    private final class RecordInHand extends Reader {
        private int given;

        @Override
        public int read(char[] target, int offset, int room) {
            int count = Math.min(room, framer.length() - given);
            framer.widen(given, target, offset, count);
            if (count == room) {
                given += count;
                return count;
            }
            target[offset + count] = '\n';
            given = 0;
            return count + 1;
        }

        @Override
        public void close() {}
    }
}
