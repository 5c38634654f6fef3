package dev.tailrace.sql.internal.translate;

import dev.tailrace.core.row.DataType;
import dev.tailrace.core.row.Field;
import dev.tailrace.operators.Expression;
import dev.tailrace.operators.Expressions;
import dev.tailrace.operators.RowStream;
import dev.tailrace.sql.internal.calcite.Types;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.calcite.rel.core.Union;

/** Turns {@code UNION ALL} into a union of streams of one schema, and {@code UNION} into that and a grouping. */
final class Unions {
    private Unions() {}

    static Relation translate(Translator translator, Union union) {
        List<Relation> inputs = union.getInputs().stream()
                .map(input -> translator.of(input).assigned())
                .toList();
        List<DataType> types = union.getRowType().getFieldList().stream()
                .map(field -> Types.of(field.getType()))
                .toList();
        Set<String> used = new HashSet<>();
        List<String> names = inputs.get(0).columns().stream()
                .map(column -> Relation.unused(column.name(), used))
                .toList();
        RowStream[] parts = alike(
                inputs.stream().map(input -> Casts.to(input, names, types)).toList());
        RowStream all = parts[0].union(Arrays.copyOfRange(parts, 1, parts.length));
        List<Column> columns = IntStream.range(0, names.size())
                .mapToObj(i -> union.all
                        ? shared(inputs, i, types.get(i)).storedAs(names.get(i))
                        : Column.stored(names.get(i), Column.Role.PLAIN))
                .toList();
        return Relation.of(union.all ? all : translator.distinct(all, names), columns);
    }

    /** A column with just what all the inputs agree that it says about time. */
    private static Column shared(List<Relation> inputs, int index, DataType type) {
        List<Column> all = inputs.stream().map(input -> input.column(index)).toList();
        Column furthest = Collections.max(all, Comparator.comparing(Column::lag));
        if (all.stream().allMatch(Column::isEventTime)) {
            return furthest.with(
                    all.stream().allMatch(each -> each.role() == Column.Role.EVENT_TIME)
                            ? Column.Role.EVENT_TIME
                            : Column.Role.TRAILING);
        }
        // The last instant of a window depends on the precision of its end.
        boolean agree = all.stream().allMatch(each -> each.role() == furthest.role())
                && (!furthest.isWindowEnd() || inputs.stream().allMatch(input -> Casts.fits(input, index, type)));
        return agree ? furthest : furthest.with(Column.Role.PLAIN);
    }

    /** Makes a column nullable in all the streams if it is in one. */
    private static RowStream[] alike(List<RowStream> streams) {
        Set<String> nullable = streams.stream()
                .flatMap(stream -> stream.schema().fields().stream())
                .filter(field -> field.type().isNullable())
                .map(Field::name)
                .collect(Collectors.toSet());
        Predicate<Field> differs = field -> !field.type().isNullable() && nullable.contains(field.name());
        return streams.stream()
                .map(stream -> stream.schema().fields().stream().noneMatch(differs)
                        ? stream
                        : stream.select(stream.schema().fields().stream()
                                .map(field -> differs.test(field) ? orNull(field) : Expressions.col(field.name()))
                                .toArray(Expression[]::new)))
                .toArray(RowStream[]::new);
    }

    private static Expression orNull(Field field) {
        return Expressions.when(Expressions.literal(true))
                .then(Expressions.col(field.name()))
                .otherwise(Expressions.nullOf(field.type()))
                .as(field.name());
    }
}
