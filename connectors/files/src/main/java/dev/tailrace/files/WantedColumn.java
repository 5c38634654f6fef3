package dev.tailrace.files;

import dev.tailrace.core.row.Field;
import dev.tailrace.core.row.Schema;
import dev.tailrace.core.row.TimestampField;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What the user said, or left unsaid, about the column of one field.
 *
 * @param name a header name, a number from 1, or for a time two of those joined by {@code +}
 * @param aliases the names to try if {@code name} is not there
 */
record WantedColumn(Field field, String name, List<String> aliases, boolean required) {
    private static final int MOST_DIGITS = 9;

    static List<WantedColumn> of(Schema schema, ReadOptions options) {
        // Each of these fails on a name that the schema lacks.
        Stream.of(options.columns().keySet(), options.aliases().keySet(), options.optional())
                .flatMap(Set::stream)
                .forEach(schema::field);
        return schema.fields().stream().map(field -> of(field, options)).toList();
    }

    private static WantedColumn of(Field field, ReadOptions options) {
        boolean optional = options.optional().contains(field.name());
        if (optional && !field.type().isNullable()) {
            throw new IllegalArgumentException(
                    "Column '%s' is optional but cannot be NULL. Declare it nullable.".formatted(field.name()));
        }
        String given = options.columns().get(field.name());
        return given != null
                ? new WantedColumn(field, given, List.of(), true)
                : new WantedColumn(
                        field, field.name(), options.aliases().getOrDefault(field.name(), List.of()), !optional);
    }

    /** Every place that fits. More than one is an ambiguity. */
    List<Binding> find(Header header) {
        List<Binding> named = find(name, header);
        List<Binding> aliased = aliases.stream()
                .flatMap(alias -> find(alias, header).stream())
                .distinct()
                .toList();
        // A column called "time" beside one called "date" is half of the answer.
        boolean incomplete = named.stream().allMatch(part -> aliased.stream().anyMatch(part::isPartOf));
        return incomplete
                ? aliased.stream()
                        .filter(part -> aliased.stream().noneMatch(part::isPartOf))
                        .toList()
                : named;
    }

    private List<Binding> find(String reference, Header header) {
        List<Binding> found = new ArrayList<>();
        for (int cell : cells(reference, header)) {
            found.add(new Binding(field, cell, Binding.NONE));
        }
        int plus = reference.indexOf('+');
        if (found.isEmpty() && plus >= 0 && field instanceof TimestampField) {
            for (int date : cells(reference.substring(0, plus).strip(), header)) {
                for (int clock : cells(reference.substring(plus + 1).strip(), header)) {
                    found.add(new Binding(field, date, clock));
                }
            }
        }
        return found;
    }

    private static List<Integer> cells(String reference, Header header) {
        if (reference.isEmpty()) {
            return List.of();
        }
        boolean isNumber = reference.length() <= MOST_DIGITS
                && reference.chars().allMatch(c -> NumberParser.isDigit((char) c))
                && Integer.parseInt(reference) > 0;
        return isNumber ? List.of(Integer.parseInt(reference) - 1) : header.find(reference);
    }
}
