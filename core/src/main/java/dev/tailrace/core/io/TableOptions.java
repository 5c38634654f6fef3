package dev.tailrace.core.io;

import dev.tailrace.core.row.Schema;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table as it was declared, for a {@link Connector}. It notes the options that it is asked for, so that the others can be
 * refused as unknown. Values may be secrets: no message of this class shows one.
 *
 * <p>Threading: one thread at a time.
 */
public final class TableOptions {
    private final String name;
    private final Map<String, String> values;
    private final @Nullable Schema schema;
    private final List<String> key;
    private final boolean updating;
    private final Path folder;
    private final Set<String> asked = new TreeSet<>();

    private TableOptions(Builder builder) {
        name = builder.name;
        values = builder.values;
        schema = builder.schema;
        key = builder.key;
        updating = builder.updating;
        folder = builder.folder;
    }

    /** Declares a table as SQL would, as for a test of a connector. */
    public static Builder builder(String table, Map<String, String> options) {
        return new Builder(table, options);
    }

    /** The name of the table. */
    public String name() {
        return name;
    }

    /** The columns that the source must fill or the sink is given. There are none while they are being inferred. */
    public Schema schema() {
        if (schema == null) {
            throw new IllegalArgumentException("Its columns cannot be inferred. Declare them.");
        }
        return schema;
    }

    /** The primary key; empty if there is none. */
    public List<String> key() {
        return key;
    }

    /** For a sink: whether its stream updates or deletes rows. */
    public boolean updating() {
        return updating;
    }

    /** The connector on the class path that serves the table. */
    public Connector connector() {
        require("connector");
        return connectors()
                .filter(connector -> connector.serves(this))
                .findFirst()
                .orElseThrow(() ->
                        new IllegalArgumentException("No connector on the class path serves it. Those at hand are: %s."
                                .formatted(connectors()
                                        .map(Connector::describe)
                                        .sorted()
                                        .collect(Collectors.joining("; ")))));
    }

    /** The message format that an option such as {@code 'format'} or {@code 'key.format'} names, from any connector. */
    public Format format(String option) {
        String format = require(option);
        String prefix = option.substring(0, option.lastIndexOf('.') + 1) + format + ".";
        return connectors()
                .flatMap(connector -> connector.format(format, prefix, this).stream())
                .findFirst()
                .orElseThrow(() -> wrong(option, "a format on the class path, such as csv, json, raw, binary or fix"));
    }

    /** The options that have been asked for so far, given or not. */
    public Set<String> asked() {
        return Collections.unmodifiableSet(asked);
    }

    /** An option's value, if it is given. */
    public Optional<String> get(String option) {
        asked.add(option);
        return Optional.ofNullable(values.get(option));
    }

    /** Whether an option has this value. */
    public boolean is(String option, String value) {
        return get(option).filter(value::equals).isPresent();
    }

    /** Throws, naming the option, if it is missing. */
    public String require(String option) {
        return get(option).orElseThrow(() -> missing(option));
    }

    /** A required option, parsed as in {@link #read}. */
    public <T> T require(String option, String expected, Function<String, T> parser) {
        String value = require(option);
        try {
            return parser.apply(value);
        } catch (IllegalArgumentException | ArithmeticException | DateTimeException e) {
            throw wrong(option, expected);
        }
    }

    /**
     * Hands an option's value over, if it is given. A refusal may quote the value, so it is replaced.
     *
     * @param expected what a good value is, to follow "must be"
     */
    public void read(String option, String expected, Consumer<String> setter) {
        if (get(option).isPresent()) {
            require(option, expected, value -> {
                setter.accept(value);
                return value;
            });
        }
    }

    /** As {@link #read}, for a whole number. */
    public void number(String option, LongConsumer setter) {
        read(option, "a whole number within its limits", value -> setter.accept(Long.parseLong(value.strip())));
    }

    /** As {@link #read}, for a size such as {@code 128MB}, in bytes. */
    public void size(String option, LongConsumer setter) {
        read(option, "a size within its limits, such as '128MB'", value -> setter.accept(Quantities.bytes(value)));
    }

    /** As {@link #read}, for a time such as {@code 5 s}. A bare number counts milliseconds. */
    public void duration(String option, Consumer<Duration> setter) {
        read(
                option,
                "a time within its limits, such as '500 ms' or '1 min'",
                value -> setter.accept(Quantities.duration(value)));
    }

    /** As {@link #read}, for the unit of times that are plain numbers. */
    public void timeUnit(String option, Consumer<TimeUnit> setter) {
        read(option, "s, ms, us or ns", value -> setter.accept(Quantities.timeUnit(value)));
    }

    /** As {@link #read}, for a constant of an enum, in either case and with hyphens or underscores. */
    public <E extends Enum<E>> void constant(String option, Class<E> type, Consumer<E> setter) {
        read(
                option,
                "one of " + Arrays.toString(type.getEnumConstants()).toLowerCase(Locale.ROOT),
                value -> setter.accept(
                        Enum.valueOf(type, value.toUpperCase(Locale.ROOT).replace('-', '_'))));
    }

    /** One of some words, and by default the first. */
    public String choice(String option, String... words) {
        String word = get(option).orElse(words[0]).toLowerCase(Locale.ROOT);
        if (!List.of(words).contains(word)) {
            throw wrong(option, "one of " + String.join(", ", words));
        }
        return word;
    }

    /** False unless it is given as {@code 'true'}. */
    public boolean flag(String option) {
        return choice(option, "false", "true").equals("true");
    }

    /** A required option as a path. A relative one is relative to the script. */
    public Path path(String option) {
        return require(option, "a local path", path -> {
            String local = path.startsWith("file://") ? path.substring("file://".length()) : path;
            if (local.isEmpty() || local.contains("://")) {
                throw new IllegalArgumentException();
            }
            return folder.resolve(local);
        });
    }

    /** The file that an option names, or those now in that folder by name, less hidden ones and sinks' own records. */
    public List<Path> files(String option) {
        Path path = path(option);
        return Files.isDirectory(path) ? FilesInTurn.in(path) : List.of(path);
    }

    /**
     * A bounded source of {@link #files}. Each file of a folder is a split, so none makes another's rows late. A restart reads
     * the folder from its start and drops the rows that the job has, so its files must not change.
     */
    public Source readFiles(String option, Function<Path, Source> reader) {
        Path path = path(option);
        return Files.isDirectory(path) ? new FilesInTurn(FilesInTurn.in(path), reader) : reader.apply(path);
    }

    /** The options that start with a prefix, without it, in the order given. */
    public Map<String, String> withPrefix(String prefix) {
        Map<String, String> found = new LinkedHashMap<>();
        values.keySet().stream()
                .filter(option -> option.startsWith(prefix))
                .forEach(option -> found.put(option.substring(prefix.length()), require(option)));
        return found;
    }

    private static Stream<Connector> connectors() {
        return ServiceLoader.load(Connector.class).stream().map(ServiceLoader.Provider::get);
    }

    private IllegalArgumentException missing(String option) {
        return new IllegalArgumentException("The option '%s' is missing. Add it to WITH (...).".formatted(option));
    }

    private static IllegalArgumentException wrong(String option, String expected) {
        return new IllegalArgumentException("The option '%s' must be %s.".formatted(option, expected));
    }

    /** Collects what a declaration says besides its options. One thread at a time. */
    public static final class Builder {
        private final String name;
        private final Map<String, String> values;
        private @Nullable Schema schema;
        private List<String> key = List.of();
        private boolean updating;
        private Path folder = Path.of("");

        private Builder(String name, Map<String, String> values) {
            this.name = name;
            this.values = new LinkedHashMap<>(values);
        }

        /** Without it, {@link TableOptions#schema()} throws. */
        public Builder schema(Schema columns) {
            schema = columns;
            return this;
        }

        /** The primary key: by default none. */
        public Builder key(List<String> columns) {
            key = List.copyOf(columns);
            return this;
        }

        /** As {@link TableOptions#updating()}: by default false. */
        public Builder updating(boolean updates) {
            updating = updates;
            return this;
        }

        /** What relative paths are relative to: by default the working directory. */
        public Builder relativeTo(Path home) {
            folder = home;
            return this;
        }

        public TableOptions build() {
            return new TableOptions(this);
        }
    }
}
