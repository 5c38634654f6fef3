package dev.tailrace.sql.internal.session;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.row.Field;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.Expression;
import dev.tailrace.operators.Expressions;
import dev.tailrace.operators.RowStream;
import dev.tailrace.operators.TopN;
import dev.tailrace.sql.internal.catalog.Definition;
import dev.tailrace.sql.internal.catalog.Options;
import dev.tailrace.sql.internal.text.Token;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Gathers what a script inserts into each table, makes it an output, and makes its sinks for each job. */
final class Outputs {
    private final Map<Definition.Table, List<RowStream>> gathered = new LinkedHashMap<>();
    private final Set<String> written = new HashSet<>();
    private final Map<String, Options> bound = new LinkedHashMap<>();
    private final FileUses files;

    Outputs(FileUses files) {
        this.files = files;
    }

    /** Takes rows that have some of the table's columns, in any order. The others are NULL. */
    void insert(Definition.Table table, Token at, RowStream rows) {
        if (written.contains(table.name())) {
            throw at.error("An earlier script inserts into '%s'. Put all its INSERTs in one.".formatted(table.name()));
        }
        Schema schema = table.storedColumns();
        List<Expression> values = new ArrayList<>();
        for (Field field : schema.fields()) {
            boolean given = rows.schema().has(field.name());
            if (!given && !field.type().isNullable()) {
                throw at.error("Column '%s' cannot be NULL. Add it to the list.".formatted(field.name()));
            }
            values.add(
                    given
                            ? Expressions.col(field.name())
                            : Expressions.nullOf(field.type()).as(field.name()));
        }
        RowStream whole =
                rows.schema().names().equals(schema.names()) ? rows : rows.select(values.toArray(Expression[]::new));
        gathered.computeIfAbsent(table, added -> new ArrayList<>()).add(whole);
    }

    boolean has(Definition.Table table) {
        return gathered.containsKey(table) || written.contains(table.name());
    }

    /** Ends a script, after which its tables can take no more. */
    void complete() {
        List<Definition.Table> tables = List.copyOf(gathered.keySet());
        for (Definition.Table table : tables) {
            RowStream rows = keyed(table, merged(table, requireNonNull(gathered.remove(table))));
            if (!table.options().isEmpty()) {
                Options options = new Options(table, rows.schema(), rows.isUpdating());
                options.sink();
                files.add(table, options, true);
                bound.put(table.name(), options);
            }
            rows.output(table.name());
            written.add(table.name());
        }
    }

    /** Forgets the inserts of a script that has failed. */
    void abandon() {
        gathered.clear();
    }

    void bind(JobOptions.Builder job) {
        bound.forEach((name, options) -> job.sink(name, options.sink()));
    }

    private static RowStream merged(Definition.Table table, List<RowStream> inserts) {
        Schema schema = table.storedColumns();
        // A map would lose the key.
        if (inserts.size() == 1 && inserts.get(0).key().isPresent()) {
            return checked(table, inserts.get(0));
        }
        return inserts.stream()
                .map(rows -> rows.schema().equals(schema) ? rows : copied(checked(table, rows), schema))
                .reduce(RowStream::union)
                .orElseThrow();
    }

    /** Fails the job at a NULL in a column that is declared to have none. */
    private static RowStream checked(Definition.Table table, RowStream rows) {
        Schema declared = table.storedColumns();
        Field[] doubtful = rows.schema().fields().stream()
                .filter(field -> field.type().isNullable()
                        && !declared.field(field.name()).type().isNullable())
                .toArray(Field[]::new);
        return doubtful.length == 0
                ? rows
                : rows.filter(row -> {
                    for (Field field : doubtful) {
                        if (row.isNull(field)) {
                            throw new IllegalArgumentException(
                                    "Column '%s' of table '%s' cannot be NULL. Filter the row out, or use COALESCE."
                                            .formatted(field.name(), table.name()));
                        }
                    }
                    return true;
                });
    }

    private static RowStream copied(RowStream rows, Schema schema) {
        Field[] from = rows.schema().fields().toArray(Field[]::new);
        Field[] to = schema.fields().toArray(Field[]::new);
        return rows.map(schema, (row, copy) -> {
            for (int i = 0; i < to.length; i++) {
                copy.set(to[i], row, from[i]);
            }
        });
    }

    /** An updating stream with another key than the table's is held, so that a withdrawn row removes no other with its key. */
    private static RowStream keyed(Definition.Table table, RowStream rows) {
        List<String> key = table.key();
        if (key.isEmpty()
                || !rows.isUpdating()
                || Set.copyOf(key).equals(Set.copyOf(rows.key().orElse(List.of())))) {
            return rows;
        }
        return rows.groupBy(key.toArray(String[]::new))
                .top(TopN.of(1).ascending(key.get(0)))
                .named("key of " + table.name());
    }
}
