package dev.tailrace.files;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.row.BytesField;
import dev.tailrace.core.row.StringField;
import dev.tailrace.files.CsvSource.Option;
import dev.tailrace.files.Preview.Line;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds the separator, the header and the first row of data.
 *
 * <p>It reads the file with each separator in step, and stops at the first record that fits what the user asked for:
 * one that has the wanted names or, if all columns were given by number, values of the wanted types. So it never waits
 * on a pipe for more than that record, and the answer does not depend on how the bytes arrive.
 */
final class LayoutFinder {
    private static final int MOST_RECORDS = 100;

    private final List<WantedColumn> wanted;
    private final Messages messages;
    private final int maxRecordBytes;
    private final Map<Character, Preview> previews = new LinkedHashMap<>();
    private final boolean byNumber;
    private final NumberParser number = new NumberParser();
    private final TimeScanner time = new TimeScanner();

    LayoutFinder(Lookahead text, List<WantedColumn> wanted, ReadOptions options, int maxRecordBytes)
            throws IOException {
        this.wanted = wanted;
        this.maxRecordBytes = maxRecordBytes;
        messages = options.messages();
        byNumber = required().allMatch(column -> !column.find(Header.NONE).isEmpty())
                && required().findAny().isPresent();
        for (char separator : options.separators()) {
            previews.put(separator, new Preview(text, separator, maxRecordBytes, options.skipLines()));
        }
    }

    Layout find() throws IOException {
        Comparator<Line> byPromise = Comparator.comparingLong(this::score).thenComparingInt(Line::width);
        List<Line> seen = new ArrayList<>();
        for (int record = 0; record < MOST_RECORDS; record++) {
            List<Line> readings = new ArrayList<>();
            for (Preview preview : previews.values()) {
                preview.advance().ifPresent(readings::add);
            }
            for (Line reading : readings) {
                reading.checkWidth();
            }
            Optional<Line> fit = readings.stream().filter(this::fits).max(byPromise);
            if (fit.isPresent()) {
                return layoutAround(fit.get());
            }
            seen.addAll(readings);
        }
        // Nothing fits. Going on with the nearest miss gives the user an error about the right line.
        Optional<Line> nearest = seen.stream().max(byPromise);
        if (nearest.isEmpty() && !byNumber) {
            throw new IOException("it is empty.");
        }
        Optional<Line> tooLong = seen.stream().filter(Line::tooLong).findFirst();
        if (tooLong.isPresent() && !(byNumber && seen.size() > previews.size())) {
            throw new IOException("no header was found before line %d, which is longer than the limit of %d bytes."
                    .formatted(tooLong.get().number(), maxRecordBytes));
        }
        return nearest.isPresent() ? layoutAround(nearest.get()) : new Layout(',', 0, 0, Header.NONE, List.of());
    }

    private boolean fits(Line line) {
        if (!byNumber) {
            return score(line) > 0 && required().allMatch(column -> isIn(column, line));
        }
        long typed = numbered().filter(LayoutFinder::isTyped).count();
        return numbered().allMatch(binding -> binding.lastCell() < line.width())
                && (typed == 0 || score(line) * 2 > typed);
    }

    /** How many of the wanted names, or values, the line has. */
    private long score(Line line) {
        return byNumber
                ? numbered().filter(binding -> holdsValue(line, binding)).count()
                : wanted.stream()
                        .filter(column -> column.find(Header.NONE).isEmpty() && isIn(column, line))
                        .count();
    }

    private Layout layoutAround(Line fit) {
        List<Line> lines = requireNonNull(previews.get(fit.separator())).lines();
        int index = lines.indexOf(fit);
        if (!byNumber || (score(fit) == 0 && !fits(fit))) {
            return new Layout(fit.separator(), fit.lastNumber(), index, fit.cells(), bind(fit.cells(), fit));
        }
        // A line above with even one value in its place is a damaged row, to be reported, and no title.
        int first = IntStream.range(0, index)
                .filter(above -> score(lines.get(above)) > 0)
                .findFirst()
                .orElse(index);
        boolean headed = first > 0 && isHeaderOf(lines.get(first - 1), fit);
        Header header = headed ? lines.get(first - 1).cells() : Header.NONE;
        return new Layout(
                fit.separator(), lines.get(first).number() - 1, headed ? first - 1 : first, header, bind(header, fit));
    }

    private static boolean isHeaderOf(Line above, Line data) {
        return above.cells().namedWidth() <= data.width()
                && above.width() >= data.cells().namedWidth();
    }

    private List<Binding> bind(Header header, Line line) {
        List<Binding> bindings = new ArrayList<>();
        for (WantedColumn column : wanted) {
            List<Binding> found = column.find(header).stream()
                    .filter(binding -> binding.lastCell() < line.width())
                    .toList();
            if (found.size() > 1) {
                throw ambiguous(column, found, header);
            }
            if (found.isEmpty() && column.required()) {
                throw missing(column, line);
            }
            bindings.add(found.isEmpty() ? new Binding(column.field(), Binding.NONE, Binding.NONE) : found.get(0));
        }
        return bindings;
    }

    private CsvOptionException ambiguous(WantedColumn column, List<Binding> found, Header header) {
        String choices = found.stream().map(binding -> binding.label(header)).collect(Collectors.joining(", "));
        return new CsvOptionException("%s has several columns that could be %s: %s. Choose one with %s."
                .formatted(
                        messages.file(),
                        Messages.quote(column.name()),
                        choices,
                        messages.columnOption(column.field())));
    }

    private CsvOptionException missing(WantedColumn column, Line line) {
        String cure = "Choose one by name or number with " + messages.columnOption(column.field()) + ".";
        if (line.width() <= 1) {
            cure += " If that line has several columns, give " + messages.name(Option.SEPARATOR) + ".";
        } else if (!byNumber && line.cells().names().stream().anyMatch(this::isNumber)) {
            cure += " If the file has no header, give every column by number.";
        }
        return new CsvOptionException("%s has no column %s. The columns on line %d are: %s. %s"
                .formatted(
                        messages.file(),
                        Messages.quote(column.name()),
                        line.number(),
                        line.cells().listing(),
                        cure));
    }

    private Stream<WantedColumn> required() {
        return wanted.stream().filter(WantedColumn::required);
    }

    private Stream<Binding> numbered() {
        return required().flatMap(column -> column.find(Header.NONE).stream());
    }

    private static boolean isIn(WantedColumn column, Line line) {
        return column.find(line.cells()).stream().anyMatch(binding -> binding.lastCell() < line.width());
    }

    /** Any text will do for a string, so only the other types can tell a row from a header. */
    private static boolean isTyped(Binding binding) {
        return !(binding.field() instanceof StringField || binding.field() instanceof BytesField);
    }

    private boolean holdsValue(Line line, Binding binding) {
        String cell = line.cell(binding.cell());
        return switch (binding.field().type().kind()) {
            case INT32, INT64, FLOAT64, DECIMAL -> isNumber(cell);
            case TIMESTAMP -> isNumber(cell) || time.scan(cell) || time.scanClock(cell);
            case BOOLEAN -> Keywords.isTrue(cell) || Keywords.isFalse(cell);
            case STRING, BYTES -> false;
        };
    }

    private boolean isNumber(String cell) {
        return number.parse(cell, '.') || number.parse(cell, ',');
    }
}
