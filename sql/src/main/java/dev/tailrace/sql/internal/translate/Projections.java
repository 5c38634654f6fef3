package dev.tailrace.sql.internal.translate;

import dev.tailrace.operators.Expression;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/** Computes and filters the rows of a relation one by one, and leaves a window pending wherever it can. */
final class Projections {
    private final Library library;
    private int droppingFilters;

    Projections(Library library) {
        this.library = library;
    }

    /** The user's name for a column, or else our own text for its value: Calcite's made-up names may change with its version. */
    static String nameOf(@Nullable String given, Object value) {
        return given == null || given.isEmpty() || given.contains("$") ? value.toString() : given;
    }

    static boolean isClock(RexNode node) {
        return node instanceof RexCall call && call.getOperator().getName().equals(ScalarFunctions.PROCTIME);
    }

    /** Where {@link #withAll} puts each value, given how many columns there were. */
    static List<Integer> indexesOf(List<RexNode> values, int width) {
        List<Integer> indexes = new ArrayList<>();
        int next = width;
        for (RexNode value : values) {
            indexes.add(value instanceof RexInputRef column ? column.getIndex() : next++);
        }
        return indexes;
    }

    /** How many filters so far can turn an update into a delete, which has no time of its own. */
    int droppingFilters() {
        return droppingFilters;
    }

    Relation filter(Relation input, RexNode condition) {
        List<String> key = input.stream().key().orElse(List.of());
        if (input.stream().isUpdating()
                && read(input, List.of(condition))
                        .anyMatch(column -> column.stored() == null || !key.contains(column.stored()))) {
            droppingFilters++;
        }
        PendingWindow window = input.window();
        Set<String> partition = window == null ? null : window.partition();
        // A session is made of the rows before the filter, so only whole partitions can be dropped first.
        boolean needsWindows = read(input, List.of(condition))
                .anyMatch(column -> column.isPending() || (partition != null && !partition.contains(column.stored())));
        Relation rows = needsWindows ? input.assigned() : input;
        return rows.with(rows.stream().where(new Scalars(rows.columns(), library).of(condition)));
    }

    Relation project(Relation input, List<RexNode> values, List<String> names) {
        List<RexNode> computed =
                values.stream().filter(value -> !(value instanceof RexInputRef)).toList();
        Relation rows = read(input, computed).anyMatch(Column::isPending) ? input.assigned() : input;
        // Building on computed columns would repeat their work, and could double an expression's size at each level.
        Relation flat =
                read(rows, computed).anyMatch(column -> column.stored() == null) ? rows.storeAll(List.of()) : rows;
        List<Column> columns = new ArrayList<>();
        for (RexNode value : values) {
            columns.add(column(flat, value, names.get(columns.size())));
        }
        return new Relation(flat.stream(), columns, flat.window());
    }

    /** The rows with just their own columns stored, and after them those of these values that are not plain columns. */
    Relation withAll(Relation rows, List<RexNode> values) {
        Stream<Column> more =
                values.stream().filter(value -> !(value instanceof RexInputRef)).map(value -> column(rows, value, ""));
        return Relation.of(
                        rows.stream(),
                        Stream.concat(rows.columns().stream(), more).toList())
                .selected(List.of());
    }

    private Column column(Relation rows, RexNode node, String name) {
        if (node instanceof RexInputRef input) {
            return rows.column(input.getIndex());
        }
        if (node instanceof RexCall cast
                && cast.isA(SqlKind.CAST)
                && SqlTypeUtil.equalSansNullability(
                        cast.getType(), cast.getOperands().get(0).getType())) {
            return column(rows, cast.getOperands().get(0), name);
        }
        Expression value = new Scalars(rows.columns(), library).of(node);
        return Column.computed(nameOf(name, value), value, isClock(node) ? Column.Role.CLOCK : Column.Role.PLAIN);
    }

    private static Stream<Column> read(Relation rows, List<RexNode> values) {
        return RelOptUtil.InputFinder.bits(values, null).asList().stream().map(rows::column);
    }
}
