package dev.tailrace.sql.internal.translate;

import static java.util.Objects.requireNonNull;

import dev.tailrace.operators.Aggregate;
import dev.tailrace.operators.GroupedStream;
import dev.tailrace.operators.Windows;
import dev.tailrace.sql.internal.calcite.Types;
import dev.tailrace.sql.internal.calcite.WindowFunction;
import dev.tailrace.sql.internal.text.Refusal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.type.SqlTypeUtil;

/** Turns {@code GROUP BY} into a window's aggregate where it groups by one, and otherwise into a running aggregate. */
final class Grouping {
    private final Translator translator;
    private final org.apache.calcite.rel.core.Aggregate node;
    private final List<Integer> keys;

    Grouping(Translator translator, org.apache.calcite.rel.core.Aggregate node) {
        this.translator = translator;
        this.node = node;
        this.keys = node.getGroupSet().asList();
    }

    Relation translate(Relation given) {
        if (node.getGroupSets().size() > 1) {
            throw new Refusal("GROUP", "Grouping sets are not supported. Use UNION ALL of several aggregates.");
        }
        Relation rows = withExactKeys(given);
        PendingWindow window = rows.window();
        boolean readsBounds = node.getAggCallList().stream()
                .flatMap(call -> call.getArgList().stream())
                .anyMatch(i -> rows.column(i).isPending());
        if (window != null
                && !readsBounds
                && hasKey(rows, Column.Role.PENDING_START)
                && hasKey(rows, Column.Role.PENDING_END)) {
            return inWindows(rows.storing(
                    keys.stream().filter(i -> !rows.column(i).isPending()).toList(), WindowFunction.COLUMNS));
        }
        Relation input = rows.assigned();
        Optional<Integer> end =
                keys.stream().filter(i -> input.column(i).isWindowEnd()).findFirst();
        if (end.isPresent() && !input.stream().isUpdating()) {
            return ofWindowResults(input.storing(keys, WindowFunction.COLUMNS), end.get());
        }
        Relation keyed = input.storing(keys, List.of());
        List<Column> columns = new ArrayList<>(
                keys.stream().map(i -> keyed.column(i).with(Column.Role.PLAIN)).toList());
        if (node.getAggCallList().isEmpty()) {
            return Relation.of(translator.distinct(keyed.stream(), keyNames(keyed)), columns);
        }
        return Relation.of(
                translator.named("aggregate", group(keyed).aggregateChanges(aggregates(keyed, columns))), columns);
    }

    /** A computed number may be held in a wider type than SQL gives it, and a cast afterwards would cost the result its key. */
    private Relation withExactKeys(Relation rows) {
        List<Column> columns = new ArrayList<>(rows.columns());
        for (int key : keys) {
            RelDataType type =
                    node.getInput().getRowType().getFieldList().get(key).getType();
            Column column = rows.column(key);
            if (SqlTypeUtil.isExactNumeric(type) && !Casts.fits(rows, key, Types.of(type))) {
                columns.set(
                        key,
                        Column.computed(
                                column.name(), Scalars.cast(column.value(), Types.of(type)), Column.Role.PLAIN));
            }
        }
        return new Relation(rows.stream(), columns, rows.window());
    }

    private Relation inWindows(Relation rows) {
        PendingWindow window = requireNonNull(rows.window());
        if (window.partition() != null && !window.partition().equals(Set.copyOf(keyNames(rows)))) {
            throw new Refusal(
                    "SESSION",
                    "Besides its bounds, a SESSION must be grouped by just the columns of its PARTITION BY.");
        }
        List<Column> columns = new ArrayList<>(keys.stream()
                .map(rows::column)
                .map(key -> key.isPending() ? window.resolve(key, true) : key.with(Column.Role.PLAIN))
                .toList());
        Windows windows = translator.emitted(window);
        return Relation.of(
                translator.named("window", group(rows).window(windows).aggregate(aggregates(rows, columns))), columns);
    }

    /** All the results of one window have one event time, so a window of one instant gathers them and is final as they are. */
    private Relation ofWindowResults(Relation given, int end) {
        Duration instant =
                PendingWindow.timeUnit(given.storedType(end).orElseThrow().precision());
        Relation rows = given.column(end).role() == Column.Role.WINDOW_END ? given : given.timedByEnd(end, instant);
        Windows instants = Windows.tumbling(instant);
        List<Column> columns = new ArrayList<>(keys.stream()
                .map(rows::column)
                .map(key -> key.role() == Column.Role.TRAILING ? key.plain() : key)
                .toList());
        return Relation.of(
                translator.named("window", group(rows).window(instants).aggregate(aggregates(rows, columns))), columns);
    }

    private boolean hasKey(Relation rows, Column.Role role) {
        return keys.stream().anyMatch(i -> rows.column(i).role() == role);
    }

    private List<String> keyNames(Relation rows) {
        return keys.stream()
                .filter(i -> !rows.column(i).isPending())
                .map(rows::stored)
                .toList();
    }

    private GroupedStream group(Relation rows) {
        return rows.stream().groupBy(keyNames(rows).toArray(String[]::new));
    }

    /** Also adds a column for each. */
    private Aggregate[] aggregates(Relation rows, List<Column> columns) {
        Scalars scalars = translator.scalars(rows);
        Set<String> used = new HashSet<>(keyNames(rows));
        used.addAll(WindowFunction.COLUMNS);
        List<Aggregate> aggregates = new ArrayList<>();
        for (AggregateCall call : node.getAggCallList()) {
            List<RexNode> arguments = call.getArgList().stream()
                    .<RexNode>map(i -> RexInputRef.of(i, node.getInput().getRowType()))
                    .toList();
            if (!call.getCollation().getFieldCollations().isEmpty() || call.distinctKeys != null) {
                throw new Refusal("WITHIN", "WITHIN GROUP and WITHIN DISTINCT are not supported.");
            }
            Library.Made made =
                    translator.library().aggregate(call.getAggregation(), arguments, call.getType(), scalars);
            Aggregate aggregate = call.isDistinct() ? made.aggregate().distinct() : made.aggregate();
            aggregate = call.hasFilter()
                    ? aggregate.filter(rows.column(call.filterArg).value())
                    : aggregate;
            String name = Relation.unused(Projections.nameOf(call.getName(), aggregate), used);
            aggregates.add(aggregate.as(name));
            columns.add(made.column(name));
        }
        return aggregates.toArray(Aggregate[]::new);
    }
}
