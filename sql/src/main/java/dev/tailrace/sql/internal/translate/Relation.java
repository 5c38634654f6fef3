package dev.tailrace.sql.internal.translate;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.row.DataType;
import dev.tailrace.operators.Expression;
import dev.tailrace.operators.Expressions;
import dev.tailrace.operators.GroupedStream;
import dev.tailrace.operators.RowStream;
import dev.tailrace.sql.internal.calcite.WindowFunction;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The rows of one node of a plan: a stream, and how each of the node's columns follows from it. Columns are computed only when
 * a step needs them stored, so most projections cost no step at all.
 *
 * @param window a window function whose rows have not been made, in the hope that an aggregate follows
 */
public record Relation(
        RowStream stream, List<Column> columns, @Nullable PendingWindow window) {
    public static Relation of(RowStream stream, List<Column> columns) {
        return new Relation(stream, columns, null);
    }

    public Column column(int index) {
        return columns.get(index);
    }

    /** The name in the stream of a column that is stored. */
    public String stored(int index) {
        return requireNonNull(column(index).stored());
    }

    public Relation with(RowStream sameColumns) {
        return new Relation(sameColumns, columns, window);
    }

    /** The type in the stream, apart from being nullable, of a column that is stored. */
    Optional<DataType> storedType(int index) {
        return Optional.ofNullable(column(index).stored())
                .map(name -> stream.schema().field(name).type().notNull());
    }

    Relation plus(Expression value) {
        return new Relation(
                stream,
                Stream.concat(columns.stream(), Stream.of(Column.computed(value.toString(), value, Column.Role.PLAIN)))
                        .toList(),
                window);
    }

    GroupedStream groupBy(List<Integer> storedKeys) {
        return stream.groupBy(storedKeys.stream().map(this::stored).distinct().toArray(String[]::new));
    }

    /** The same rows, with this time attribute as their event time. */
    Relation timedBy(int index) {
        if (column(index).role() != Column.Role.TRAILING) {
            return this;
        }
        Relation rows = storing(List.of(index), List.of());
        List<Column> roles =
                new ArrayList<>(rows.columns.stream().map(Column::plain).toList());
        roles.set(index, rows.column(index).with(Column.Role.EVENT_TIME));
        return of(rows.stream.eventTimeFrom(rows.stored(index), column(index).lag()), roles);
    }

    /** The same rows, with the last instant of the window that they were assigned to as their event time. */
    Relation timedByEnd(int end, Duration instant) {
        Relation rows = plus(column(end).value().minus(instant)).storeAll(WindowFunction.COLUMNS);
        List<Column> roles = new ArrayList<>(rows.columns.stream()
                .limit(columns.size())
                .map(column -> column.role() == Column.Role.WINDOW_START ? column : column.plain())
                .toList());
        roles.set(end, rows.column(end).with(Column.Role.WINDOW_END));
        return of(rows.stream.eventTimeFrom(rows.stored(columns.size()), Duration.ZERO), roles);
    }

    /** The same rows, all stored, with one column under this name. */
    Relation naming(int index, String name) {
        if (name.equals(column(index).stored())) {
            return this;
        }
        Relation rows = selected(List.of(name));
        List<Column> renamed = new ArrayList<>(rows.columns);
        renamed.set(index, rows.column(index).storedAs(name));
        return of(
                rows.stream.select(IntStream.range(0, renamed.size())
                        .mapToObj(i -> rows.column(i)
                                .value()
                                .as(requireNonNull(renamed.get(i).stored())))
                        .toArray(Expression[]::new)),
                renamed);
    }

    /** The same rows, with a row for each window if one is pending. */
    public Relation assigned() {
        return window == null ? this : window.assign(this);
    }

    /** The same rows in a stream that has just these columns, each under a name that is not among {@code taken}. */
    public Relation selected(Collection<String> taken) {
        return assigned().storeAll(taken);
    }

    /** The same rows with at least these columns stored, under distinct names that are not among {@code taken}. */
    public Relation storing(Collection<Integer> wanted, Collection<String> taken) {
        Set<String> seen = new HashSet<>(taken);
        return wanted.stream()
                        .map(this::column)
                        .allMatch(column -> column.stored() != null && seen.add(column.stored()))
                ? this
                : storeAll(taken);
    }

    /** Pending columns stay so, and a pending window keeps the columns that it goes by. */
    Relation storeAll(Collection<String> taken) {
        Set<String> used = new HashSet<>(taken);
        List<Expression> values = new ArrayList<>();
        if (window != null) {
            used.addAll(WindowFunction.COLUMNS);
        }
        List<Column> result = new ArrayList<>();
        for (Column column : columns) {
            if (column.isPending()) {
                result.add(column);
            } else {
                String name = unused(column.stored() != null ? column.stored() : column.name(), used);
                values.add(
                        name.equals(column.stored())
                                ? column.value()
                                : column.value().as(name));
                result.add(column.storedAs(name));
            }
        }
        if (values.isEmpty()) {
            values.add(Expressions.literal(true).as(unused("row", used)));
        }
        boolean same = columns.stream()
                        .map(Column::stored)
                        .toList()
                        .equals(stream.schema().names())
                && result.stream()
                        .map(Column::stored)
                        .toList()
                        .equals(stream.schema().names());
        return new Relation(
                same ? stream : stream.select(values.toArray(Expression[]::new)),
                result,
                window == null ? null : window.renamed(columns, result));
    }

    /** Takes a name like this one that is not in use. */
    public static String unused(String wanted, Set<String> used) {
        String name = wanted;
        for (int n = 2; !used.add(name); n++) {
            name = wanted + "_" + n;
        }
        return name;
    }
}
