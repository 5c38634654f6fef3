package dev.tailrace.sql.internal.catalog;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.io.Connector;
import dev.tailrace.core.io.OutputMode;
import dev.tailrace.core.io.Sink;
import dev.tailrace.core.io.Source;
import dev.tailrace.core.io.TableOptions;
import dev.tailrace.core.job.EventTime;
import dev.tailrace.core.row.Schema;
import dev.tailrace.sql.internal.text.SqlError;
import dev.tailrace.sql.internal.text.Token;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A table's options as its connector sees them. Their mistakes are placed in the script. */
public final class Options {
    private static final String IDLE_TIMEOUT = "scan.watermark.idle-timeout";
    private static final String FOLLOW_CLOCK = "scan.watermark.follow-clock";

    private final Definition.Table table;
    private final TableOptions options;

    /** @param schema null while it is being inferred */
    public Options(Definition.Table table, @Nullable Schema schema, boolean updating) {
        this.table = table;
        Map<String, String> values = new LinkedHashMap<>();
        table.options().forEach((name, value) -> values.put(name.text(), value));
        if ("filesystem".equals(values.get("connector"))) {
            values.putIfAbsent("format", formatOf(values.getOrDefault("path", "")));
        }
        TableOptions.Builder builder = TableOptions.builder(table.name(), values)
                .key(table.key())
                .updating(updating)
                .relativeTo(table.folder());
        options = (schema == null ? builder : builder.schema(schema)).build();
    }

    public Source source() {
        return make(Connector::source);
    }

    public Sink sink() {
        return make((connector, given) -> {
            Sink sink = connector.sink(given);
            sink.check(given.schema());
            if (given.updating() && sink.mode() == OutputMode.APPEND) {
                throw new IllegalArgumentException(
                        "The query updates its rows, and this table takes only new ones. Group by a window, or give the table a"
                                + " PRIMARY KEY (jdbc, upsert-kafka) or a 'sink.change-column' (filesystem).");
            }
            return sink;
        });
    }

    /** The file or folder of a {@code filesystem} table. */
    public Optional<Path> file() {
        boolean isFile = table.options().entrySet().stream()
                .anyMatch(option -> option.getKey().text().equals("connector")
                        && option.getValue().equals("filesystem"));
        return isFile ? Optional.of(options.path("path")) : Optional.empty();
    }

    public Schema inferSchema() {
        return placed(() -> {
            try {
                return options.connector().inferSchema(options).orElseGet(options::schema);
            } catch (NoSuchFileException e) {
                throw new IllegalArgumentException("Its file does not exist.", e);
            } catch (IOException e) {
                throw new UncheckedIOException(e.getMessage(), e);
            }
        });
    }

    /** The table's event time, with what its options say of quiet feeds. */
    public EventTime eventTime(Definition.Watermark watermark) {
        return placed(() -> {
            AtomicReference<EventTime> time = new AtomicReference<>(
                    EventTime.of(watermark.column().text()).delay(watermark.delay()));
            options.duration(
                    IDLE_TIMEOUT, timeout -> time.updateAndGet(now -> timeout.isZero() ? now : now.idleAfter(timeout)));
            options.duration(FOLLOW_CLOCK, lag -> time.updateAndGet(now -> now.followClock(lag)));
            return requireNonNull(time.get());
        });
    }

    /** Has the connector that serves the table make something, and refuses the options that it did not ask for. */
    private <T> T make(BiFunction<Connector, TableOptions, T> maker) {
        if (table.watermark() != null) {
            eventTime(table.watermark());
        }
        T made = placed(() -> maker.apply(options.connector(), options));
        Set<String> known = options.asked();
        for (Token name : table.options().keySet()) {
            // A table may be both read and written, and Flink's names say which side an option is for.
            boolean forOtherSide = made instanceof Source
                    ? name.text().startsWith("sink.")
                    : name.text().matches("(scan|source)\\..*");
            if (!known.contains(name.text()) && !(forOtherSide && isKnownToOtherSide(made, name.text()))) {
                throw name.error("The option %s is not known here.%s The options are: %s."
                        .formatted(name, SqlError.suggest(name.text(), known), String.join(", ", known)));
            }
        }
        return made;
    }

    private boolean isKnownToOtherSide(Object made, String option) {
        try {
            if (made instanceof Source) {
                options.connector().sink(options);
            } else {
                options.connector().source(options);
            }
        } catch (IllegalArgumentException | UncheckedIOException e) {
            // That side need not be usable yet. It has still asked for the options that it came to.
        }
        return options.asked().contains(option);
    }

    private <T> T placed(Supplier<T> action) {
        try {
            return action.get();
        } catch (IllegalArgumentException | UncheckedIOException e) {
            String problem = String.valueOf(e.getMessage());
            // A required option may be missing because it is misspelt.
            for (Token name : table.options().keySet()) {
                List<String> missing = options.asked().stream()
                        .filter(option -> problem.contains("'%s' is missing".formatted(option)))
                        .toList();
                String hint = options.asked().contains(name.text()) ? "" : SqlError.suggest(name.text(), missing);
                if (!hint.isEmpty()) {
                    throw name.error("The option %s is not known here.%s".formatted(name, hint));
                }
            }
            throw table.token().error("Table '%s': %s".formatted(table.name(), problem));
        }
    }

    /** By the extension before any {@code .gz}. CSV goes by too many to list, so it takes all the others. */
    private static String formatOf(String path) {
        String name = path.toLowerCase(Locale.ROOT).replaceFirst("\\.gz$", "");
        return switch (name.substring(name.lastIndexOf('.') + 1)) {
            case "json", "jsonl", "ndjson" -> "json";
            case "parquet", "parq", "pq" -> "parquet";
            case "itch", "itch50", "nasdaq_itch50" -> "itch";
            case "fix" -> "fix";
            case "log", "text" -> "raw";
            default -> "csv";
        };
    }
}
