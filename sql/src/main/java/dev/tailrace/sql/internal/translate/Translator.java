package dev.tailrace.sql.internal.translate;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.row.DataType;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.Expression;
import dev.tailrace.operators.Expressions;
import dev.tailrace.operators.RowStream;
import dev.tailrace.sql.internal.calcite.Rewrites;
import dev.tailrace.sql.internal.calcite.Types;
import dev.tailrace.sql.internal.calcite.WindowFunction;
import dev.tailrace.sql.internal.catalog.Definition;
import dev.tailrace.sql.internal.text.Refusal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.TableFunctionScan;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rel.core.Values;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Adds the steps for one query's plan to a pipeline. */
public final class Translator {
    private final Library library;
    private final Emit emit;
    private final Set<String> stepNames;

    /** @param stepNames those that the session's queries have given, to which it adds */
    public Translator(Library library, Emit emit, Set<String> stepNames) {
        this.library = library;
        this.emit = emit;
        this.stepNames = stepNames;
    }

    /** The query's rows, with these names and exactly these types, apart from being nullable. */
    public RowStream result(RelNode query, List<String> names, List<DataType> types) {
        Relation rows = of(Rewrites.apply(query)).assigned();
        return typed(rows, names, types);
    }

    public Relation of(RelNode node) {
        if (node instanceof TableScan scan) {
            return scan(requireNonNull(scan.getTable().unwrap(Definition.Given.class)));
        }
        if (node instanceof Project project) {
            RelNode input = project.getInput();
            Relation rows = input instanceof LogicalFilter filter
                    ? filter(filter, RelOptUtil.InputFinder.bits(project.getProjects(), null))
                    : of(input);
            Overs overs = new Overs(this, rows);
            List<RexNode> values = overs.replace(project.getProjects());
            return project(overs.rows(), values, project.getRowType().getFieldNames());
        }
        if (node instanceof LogicalFilter filter) {
            return filter(filter, ImmutableBitSet.range(filter.getRowType().getFieldCount()));
        }
        if (node instanceof LogicalJoin join) {
            return new Joining(this, join).translate();
        }
        if (node instanceof TableFunctionScan scan
                && ((RexCall) scan.getCall()).getOperator() instanceof WindowFunction) {
            return PendingWindow.read(scan, of(scan.getInput(0)));
        }
        if (node instanceof org.apache.calcite.rel.core.Aggregate aggregate) {
            return new Grouping(this, aggregate).translate(of(aggregate.getInput()));
        }
        if (node instanceof Union union) {
            return union(union);
        }
        throw node instanceof Values
                ? new Refusal(
                        "VALUES", "A query must read a table: VALUES, and SELECT with no FROM, are not supported.")
                : new Refusal(
                        "FROM", "The query needs a step that is not supported: %s.".formatted(node.getRelTypeName()));
    }

    public Library library() {
        return library;
    }

    public Scalars scalars(Relation rows) {
        return new Scalars(rows.columns(), library);
    }

    /** Names a step that has state, by its kind and columns. Those that agree in both are numbered in the script's order. */
    public RowStream named(String kind, RowStream step) {
        return step.named(Relation.unused(
                "%s(%s)"
                        .formatted(kind, String.join(", ", step.schema().names()))
                        .replaceAll("\\p{Cntrl}", " "),
                stepNames));
    }

    /** The user's name for a column, or else our own text for its value: Calcite's made-up names may change with its version. */
    public static String nameOf(@Nullable String given, Object value) {
        return given == null || given.isEmpty() || given.contains("$") ? value.toString() : given;
    }

    Emit emit() {
        return emit;
    }

    Relation filter(Relation input, RexNode condition) {
        PendingWindow window = input.window();
        // A session is made of the rows before the filter.
        Relation rows =
                reads(input, condition) || (window != null && window.partition() != null) ? input.assigned() : input;
        return rows.with(rows.stream().where(scalars(rows).of(condition)));
    }

    private static Relation scan(Definition.Given table) {
        return Relation.of(
                table.stream().get(),
                table.schema().names().stream()
                        .map(name -> Column.stored(
                                name, name.equals(table.timeColumn()) ? Column.Role.EVENT_TIME : Column.Role.PLAIN))
                        .toList());
    }

    /** The rows with just their own columns stored, and after them those of these values that are not plain columns. */
    Relation withAll(Relation rows, List<RexNode> values) {
        Relation wider = rows;
        for (RexNode value : values) {
            wider = value instanceof RexInputRef
                    ? wider
                    : new Relation(
                            rows.stream(),
                            Stream.concat(wider.columns().stream(), Stream.of(column(rows, value, "")))
                                    .toList(),
                            null);
        }
        return wider.selected(List.of());
    }

    /** Where {@link #withAll} puts each value, given how many columns there were. */
    List<Integer> indexesOf(List<RexNode> values, int width) {
        List<Integer> indexes = new ArrayList<>();
        int next = width;
        for (RexNode value : values) {
            indexes.add(value instanceof RexInputRef column ? column.getIndex() : next++);
        }
        return indexes;
    }

    static boolean isClock(RexNode node) {
        return node instanceof RexCall call && call.getOperator().getName().equals(ScalarFunctions.PROCTIME);
    }

    private Relation filter(LogicalFilter filter, ImmutableBitSet read) {
        Ranking ranking = Ranking.find(filter);
        return ranking != null ? ranking.translate(this, read) : filter(of(filter.getInput()), filter.getCondition());
    }

    Relation project(Relation input, List<RexNode> values, List<String> names) {
        List<RexNode> computed =
                values.stream().filter(value -> !(value instanceof RexInputRef)).toList();
        Relation rows = computed.stream().anyMatch(value -> reads(input, value)) ? input.assigned() : input;
        Relation flat = rows;
        // Building on computed columns would repeat their work, and could double an expression's size at each level.
        if (RelOptUtil.InputFinder.bits(computed, null).asList().stream()
                .map(rows::column)
                .anyMatch(column -> column.stored() == null)) {
            flat = rows.storeAll(List.of());
        }
        List<Column> columns = new ArrayList<>();
        for (RexNode value : values) {
            columns.add(column(flat, value, names.get(columns.size())));
        }
        return new Relation(flat.stream(), columns, flat.window());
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
        Expression value = scalars(rows).of(node);
        return Column.computed(nameOf(name, value), value, isClock(node) ? Column.Role.CLOCK : Column.Role.PLAIN);
    }

    private static boolean reads(Relation rows, RexNode value) {
        return RelOptUtil.InputFinder.bits(value).asList().stream()
                .anyMatch(i -> rows.column(i).isPending());
    }

    private Relation union(Union union) {
        List<Relation> inputs =
                union.getInputs().stream().map(input -> of(input).assigned()).toList();
        List<DataType> types = union.getRowType().getFieldList().stream()
                .map(field -> Types.of(field.getType()))
                .toList();
        Set<String> used = new HashSet<>();
        List<String> names = inputs.get(0).columns().stream()
                .map(column -> Relation.unused(column.name(), used))
                .toList();
        List<RowStream> streams =
                inputs.stream().map(input -> typed(input, names, types)).toList();
        List<Expression[]> alike = streams.stream()
                .map(stream -> names.stream()
                        .map(name -> nullableLike(streams, stream, name))
                        .toArray(Expression[]::new))
                .toList();
        boolean differ = streams.stream().map(RowStream::schema).distinct().count() > 1;
        RowStream[] parts = IntStream.range(0, streams.size())
                .mapToObj(i -> differ ? streams.get(i).select(alike.get(i)) : streams.get(i))
                .toArray(RowStream[]::new);
        RowStream all = parts[0].union(Arrays.copyOfRange(parts, 1, parts.length));
        List<Column> columns = new ArrayList<>();
        for (String name : names) {
            List<Column.Role> roles = inputs.stream()
                    .map(input -> input.column(columns.size()).role())
                    .distinct()
                    .toList();
            columns.add(Column.stored(
                    name,
                    union.all && roles.size() == 1 && roles.get(0) != Column.Role.TRAILING
                            ? roles.get(0)
                            : Column.Role.PLAIN));
        }
        return Relation.of(
                union.all
                        ? all
                        : named(
                                "distinct",
                                all.groupBy(names.toArray(String[]::new)).aggregate()),
                columns);
    }

    private static Expression nullableLike(List<RowStream> all, RowStream one, String name) {
        DataType type = one.schema().field(name).type();
        boolean widen = !type.isNullable()
                && all.stream()
                        .anyMatch(stream -> stream.schema().field(name).type().isNullable());
        Expression value = Expressions.col(name);
        return widen
                ? Expressions.when(Expressions.literal(true))
                        .then(value)
                        .otherwise(Expressions.nullOf(type))
                        .as(name)
                : value;
    }

    private static RowStream typed(Relation rows, List<String> names, List<DataType> types) {
        Schema stored = rows.stream().schema();
        List<Expression> values = new ArrayList<>();
        boolean same = stored.names().equals(names);
        for (Column column : rows.columns()) {
            DataType type = types.get(values.size());
            String name = names.get(values.size());
            boolean fits = column.stored() != null
                    && stored.field(column.stored()).type().notNull().equals(type.notNull());
            same &= fits && name.equals(column.stored());
            values.add((fits ? column.value() : Scalars.cast(column.value(), type)).as(name));
        }
        return same ? rows.stream() : rows.stream().select(values.toArray(Expression[]::new));
    }
}
