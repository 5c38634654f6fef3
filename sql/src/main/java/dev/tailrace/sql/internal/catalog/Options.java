package dev.tailrace.sql.internal.catalog;

import dev.tailrace.core.io.Connector;
import dev.tailrace.core.io.TableOptions;
import dev.tailrace.core.row.Schema;
import dev.tailrace.sql.internal.text.SqlError;
import dev.tailrace.sql.internal.text.Token;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.stream.Collectors;

/** A table's options as its connector sees them. It notes which it was asked for. */
public final class Options implements TableOptions {
    private final Definition.Table table;
    private final Schema schema;
    private final boolean updating;
    private final Path folder;
    private final Map<String, String> values = new LinkedHashMap<>();
    private final Set<String> asked = new TreeSet<>();

    public Options(Definition.Table table, Schema schema, boolean updating, Path folder) {
        this.table = table;
        this.schema = schema;
        this.updating = updating;
        this.folder = folder;
        table.options().forEach((name, value) -> values.put(name.text(), value));
    }

    /** Has the connector that serves the table make something, and refuses the options that it did not ask for. */
    public <T> T make(BiFunction<Connector, TableOptions, T> maker) {
        T made = use(maker);
        for (Token name : table.options().keySet()) {
            if (!asked.contains(name.text())) {
                throw name.error("The option %s is not known here.%s The options are: %s."
                        .formatted(name, SqlError.suggest(name.text(), asked), String.join(", ", asked)));
            }
        }
        return made;
    }

    public <T> T use(BiFunction<Connector, TableOptions, T> action) {
        try {
            List<Connector> connectors = ServiceLoader.load(Connector.class).stream()
                    .map(ServiceLoader.Provider::get)
                    .toList();
            Connector connector = connectors.stream()
                    .filter(each -> each.serves(this))
                    .findFirst()
                    .orElseThrow(() -> new IllegalArgumentException(
                            "No connector on the class path serves it. Those at hand are: %s."
                                    .formatted(
                                            connectors.isEmpty()
                                                    ? "none"
                                                    : connectors.stream()
                                                            .map(Connector::describe)
                                                            .sorted()
                                                            .collect(Collectors.joining("; ")))));
            return action.apply(connector, this);
        } catch (IllegalArgumentException | UncheckedIOException e) {
            throw table.token().error("Table '%s': %s".formatted(name(), e.getMessage()));
        }
    }

    @Override
    public String name() {
        return table.name();
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public List<String> key() {
        return table.key();
    }

    @Override
    public Optional<String> timeColumn() {
        return Optional.ofNullable(table.watermark())
                .map(watermark -> watermark.column().text())
                .filter(schema::has);
    }

    @Override
    public boolean updating() {
        return updating;
    }

    @Override
    public Optional<String> get(String option) {
        asked.add(option);
        return Optional.ofNullable(values.get(option));
    }

    @Override
    public String require(String option) {
        return get(option)
                .orElseThrow(() -> new IllegalArgumentException(
                        "The option '%s' is missing. Add it to WITH (...).".formatted(option)));
    }

    @Override
    public Path path(String option) {
        String path = require(option);
        return folder.resolve(path.startsWith("file://") ? path.substring("file://".length()) : path);
    }

    @Override
    public Map<String, String> withPrefix(String prefix) {
        Map<String, String> found = new LinkedHashMap<>();
        values.keySet().stream()
                .filter(name -> name.startsWith(prefix))
                .forEach(name -> found.put(name.substring(prefix.length()), require(name)));
        return found;
    }
}
