package dev.tailrace.parquet;

import dev.tailrace.core.row.Field;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What a {@link ParquetSource.Builder} collected. */
record ReadOptions(
        Path file,
        Map<String, String> columns,
        Map<String, List<String>> aliases,
        Set<String> optional,
        Map<String, String> columnOptionNames,
        @Nullable TimeUnit timeUnit,
        ZoneId zone,
        RoundingMode rounding,
        Consumer<String> notices) {

    /** The column that feeds this field, or null if the field is optional and has none. */
    @Nullable
    FileColumn columnOf(Field field, List<FileColumn> all) {
        String chosen = columns.get(field.name());
        String name = chosen != null ? chosen : field.name();
        List<FileColumn> found =
                all.stream().filter(column -> column.name().equals(name)).toList();
        if (found.isEmpty()) {
            found = called(List.of(name), all);
        }
        if (found.isEmpty() && chosen == null) {
            found = called(aliases.getOrDefault(name, List.of()), all);
        }
        if (found.isEmpty()
                && chosen != null
                && chosen.matches("[1-9][0-9]{0,5}")
                && Integer.parseInt(chosen) <= all.size()) {
            return all.get(Integer.parseInt(chosen) - 1);
        }
        if (found.size() == 1) {
            return found.get(0);
        }
        if (found.isEmpty()
                && chosen == null
                && optional.contains(name)
                && field.type().isNullable()) {
            return null;
        }
        throw new IllegalArgumentException("%s has %s column for '%s' among: %s. Name one with %s."
                .formatted(
                        file,
                        found.isEmpty() ? "no" : "more than one",
                        name,
                        printable((found.isEmpty() ? all : found)
                                .stream().map(FileColumn::name).collect(Collectors.joining(", "))),
                        columnOptionNames.getOrDefault(field.name(), "column(\"%s\", ...)".formatted(field.name()))));
    }

    /** A file's text may reach a terminal in a message. */
    static String printable(String text) {
        return text.replaceAll("[\\p{Cc}\\p{Cf}]", "?");
    }

    private static List<FileColumn> called(List<String> names, List<FileColumn> all) {
        List<String> wanted = names.stream().map(ReadOptions::folded).toList();
        return all.stream()
                .filter(column -> wanted.contains(folded(column.name())))
                .toList();
    }

    private static String folded(String name) {
        return name.replaceAll("[\\s_-]", "").toLowerCase(Locale.ROOT);
    }
}
