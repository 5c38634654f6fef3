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
    /** One record. A misquoted one has no cells. */
    record Line(char separator, long number, long lastNumber, Header cells, boolean tooLong) {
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
        Line line = new Line(separator, reader.line(), reader.lastLine(), labels, reader.fault() == Fault.TOO_LONG);
        lines.add(line);
        return Optional.of(line);
    }
}
