package dev.tailrace.files;

import dev.tailrace.core.row.Schema;
import dev.tailrace.files.Preview.Line;
import dev.tailrace.files.RecordFramer.Step;
import java.io.IOException;
import java.io.InputStream;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;

/** Finds the schema of a CSV file from its header and all of its records. */
final class CsvInference {
    private static final int MAX_RECORD_BYTES = 1 << 20;
    private static final int PREVIEWED_RECORDS = 100;

    private CsvInference() {}

    static Schema of(ReadOptions options) throws IOException {
        if (options.input() instanceof Input.OfStream) {
            throw new IllegalStateException(
                    "Inferring a schema would use the stream up. Save it to a file, or declare the schema.");
        }
        try {
            Schema.Builder asText = Schema.builder();
            names(options).forEach(asText::string);
            // The source's own reader goes on from here, so that the types are those of the cells that it will see.
            List<WantedColumn> wanted = asText.build().fields().stream()
                    .map(field -> new WantedColumn(field, field.name(), List.of(), true))
                    .toList();
            try (Table table = Table.open(wanted, options, MAX_RECORD_BYTES, new AtomicLong())) {
                return typesOf(table, options);
            }
        } catch (IOException e) {
            throw options.input().cannotRead(e);
        }
    }

    private static Schema typesOf(Table table, ReadOptions options) throws IOException {
        Map<Binding, TypeGuess> guesses = new LinkedHashMap<>();
        table.layout().bindings().forEach(binding -> guesses.put(binding, new TypeGuess(options.dateOrder())));
        Header header = table.layout().header();
        while (table.records().next(true) == Step.RECORD) {
            Cells cells = table.records().cells();
            // Any other will be a bad record.
            if (cells.count() >= header.namedWidth()
                    && cells.isBlankFrom(header.names().size())) {
                guesses.forEach((binding, guess) -> {
                    String cell = cells.label(binding.cell());
                    if (cell.isEmpty()) {
                        guess.seeNull();
                    } else {
                        guess.see(cell);
                    }
                });
            }
        }
        char mark = markOf(guesses, table.layout().separator(), options);
        Schema.Builder schema = Schema.builder();
        guesses.forEach((binding, guess) -> schema.column(binding.field().name(), guess.type(mark)));
        return schema.build();
    }

    private static char markOf(Map<Binding, TypeGuess> guesses, char separator, ReadOptions options) {
        if (options.decimalMark() != Conventions.UNKNOWN_MARK) {
            return options.decimalMark();
        }
        String doubtful = null;
        for (Map.Entry<Binding, TypeGuess> column : guesses.entrySet()) {
            NumberGuess point = column.getValue().withPoint;
            if (point.possible() != column.getValue().withComma.possible()) {
                return point.possible() ? '.' : ',';
            }
            if (point.possible() && point.punctuated()) {
                doubtful = column.getKey().field().name();
            }
        }
        if (doubtful != null && separator != ',') {
            throw new CsvOptionException(
                    "%s: column %s can be read with a decimal mark or with a separator of thousands. Say which with %s."
                            .formatted(
                                    options.input().name(),
                                    Messages.quote(doubtful),
                                    options.messages().name(CsvSource.Option.DECIMAL_MARK)));
        }
        return '.';
    }

    private static List<String> names(ReadOptions options) throws IOException {
        Line header = header(options);
        List<String> names =
                header.cells().names().stream().filter(name -> !name.isEmpty()).toList();
        // Only the first may go unnamed, as the index that pandas and R write does.
        int unnamed =
                header.cells().names().subList(0, header.cells().namedWidth()).lastIndexOf("");
        if (unnamed > 0) {
            throw new CsvOptionException(
                    "%s: column %d has no name. Name it, or give skipLines(...) if the header is further down."
                            .formatted(options.messages().where(header.number()), unnamed + 1));
        }
        NumberParser number = new NumberParser();
        Set<String> seen = new HashSet<>();
        for (String name : names) {
            if (number.parse(name, '.') || number.parse(name, ',') || new TimeScanner().scan(name) || !seen.add(name)) {
                throw new CsvOptionException(
                        "%s: %s is a value or is there twice, so it cannot name a column. Correct or add the header, or declare the schema."
                                .formatted(options.messages().where(header.number()), Messages.quote(name)));
            }
        }
        return names;
    }

    /** The separator is the one that gives the most records of one width, and the header is the first that is mostly filled. */
    private static Line header(ReadOptions options) throws IOException {
        List<Line> best = List.of();
        List<Line> table = List.of();
        try (InputStream file = options.input().open()) {
            Lookahead start =
                    new Lookahead(Unwrapped.of(file, options.charset()).bytes(), 2 * MAX_RECORD_BYTES);
            for (char separator : options.separators()) {
                Preview preview = new Preview(start, separator, MAX_RECORD_BYTES, options.skipLines());
                int count = 0;
                while (count < PREVIEWED_RECORDS && preview.advance().isPresent()) {
                    count++;
                }
                List<Line> alike = commonestWidth(preview.lines());
                if (best.isEmpty()
                        || alike.size() > table.size()
                        || (alike.size() == table.size() && widthOf(alike) > widthOf(table))) {
                    best = preview.lines();
                    table = alike;
                }
            }
        }
        int width = widthOf(table);
        for (Line line : best) {
            line.checkWidth();
            if (2
                            * line.cells().names().stream()
                                    .filter(name -> !name.isEmpty())
                                    .count()
                    > width) {
                return line;
            }
        }
        throw new IOException("it has no header.");
    }

    private static List<Line> commonestWidth(List<Line> lines) {
        return lines.stream()
                .filter(line -> line.width() > 1)
                .collect(Collectors.groupingBy(Line::width, TreeMap::new, Collectors.toList()))
                .descendingMap()
                .values()
                .stream()
                .max(Comparator.comparingInt(List::size))
                .orElse(List.of());
    }

    private static int widthOf(List<Line> alike) {
        return alike.isEmpty() ? 1 : alike.get(0).width();
    }
}
