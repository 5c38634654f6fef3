package dev.tailrace.files;

import dev.tailrace.files.RecordFramer.Fault;
import dev.tailrace.files.RecordFramer.Step;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The first records of a file, as they read with one separator. */
final class Preview {
    /** One record. One with a fault has no cells. */
    record Line(char separator, long number, long lastNumber, Header cells, Fault fault) {
        boolean tooLong() {
            return fault == Fault.TOO_LONG;
        }

        /** For a line that may be the header or the first row. With no cells it would pass for a title. */
        void checkWidth() throws IOException {
            if (fault == Fault.TOO_WIDE) {
                throw new IOException(
                        "line %d has more than the limit of %d cells when split at %s. Remove columns, or give the separator if it is another."
                                .formatted(number, RecordFramer.MAX_CELLS, Messages.quote(String.valueOf(separator))));
            }
        }

        int width() {
            return cells.names().size();
        }

        String cell(int index) {
            return index >= 0 && index < width() ? cells.names().get(index) : "";
        }
    }

    private final char separator;
    private final RecordReader reader;
    private final List<Line> lines = new ArrayList<>();

    Preview(Lookahead text, char separator, int maxRecordBytes, int skipLines) throws IOException {
        this.separator = separator;
        reader = new RecordReader(text.preview(), separator, maxRecordBytes, skipLines);
    }

    List<Line> lines() {
        return lines;
    }

    /** Reads one more record, if there is one. */
    Optional<Line> advance() throws IOException {
        // The end of an overlong record may lie beyond the preview.
        boolean stuck = !lines.isEmpty() && lines.get(lines.size() - 1).tooLong();
        if (stuck || reader.next(true) == Step.END) {
            return Optional.empty();
        }
        Cells cells = reader.cells();
        Header labels = new Header(
                IntStream.range(0, cells.count()).mapToObj(cells::label).toList());
        Line line = new Line(separator, reader.line(), reader.lastLine(), labels, reader.fault());
        lines.add(line);
        return Optional.of(line);
    }
}
