package dev.tailrace.sql.internal.translate;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.row.DataType;
import dev.tailrace.operators.GroupedStream;
import dev.tailrace.operators.Keep;
import dev.tailrace.operators.RowStream;
import dev.tailrace.operators.TopN;
import dev.tailrace.operators.Windows;
import dev.tailrace.sql.internal.calcite.Failures;
import dev.tailrace.sql.internal.calcite.Rewrites;
import dev.tailrace.sql.internal.calcite.WindowFunction;
import dev.tailrace.sql.internal.catalog.Definition;
import dev.tailrace.sql.internal.text.Refusal;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Predicate;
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
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/** Adds the steps for one query's plan to a pipeline, by handing each node to the class that knows its kind. */
public final class Translator {
    private final Library library;
    private final Emit emit;
    private final StepNames stepNames;
    private final String statement;
    private final Predicate<RelNode> loadedFirst;
    private final Projections projections;
    /** The nodes whose translation is under way, innermost first. */
    private final Deque<RelNode> path = new ArrayDeque<>();

    private boolean hasWindow;
    private boolean wantsKey;

    /**
     * @param stepNames those that the session's queries have given, to which it adds
     * @param statement the text that the query is a part of
     * @param loadedFirst whether a part of a plan reads only static tables
     */
    public Translator(
            Library library, Emit emit, StepNames stepNames, String statement, Predicate<RelNode> loadedFirst) {
        this.loadedFirst = loadedFirst;
        this.library = library;
        this.emit = emit;
        this.stepNames = stepNames;
        this.statement = statement;
        this.projections = new Projections(library);
    }

    /** The query's rows, with these names and exactly these types, apart from being nullable. */
    public RowStream result(RelNode query, List<String> names, List<DataType> types) {
        path.push(query);
        Relation rows = Failures.explained(() -> of(Rewrites.apply(query)).assigned());
        if (emit.written() && !hasWindow) {
            throw new Refusal(
                    "EMIT",
                    "EMIT needs a query that groups by window_start and window_end. Any other result is emitted as it changes.");
        }
        RowStream typed = Casts.to(Casts.floatsAsWritten(rows, query.getRowType(), types), names, types);
        List<String> key = typed.key().isPresent() ? List.of() : Casts.widenedKey(rows, names, types);
        // The operators cannot tell that a cast keeps a key distinct. The one best row of each key is the same table,
        // with its key.
        return key.isEmpty()
                ? typed
                : named(
                        "key",
                        typed.groupBy(key.toArray(String[]::new)).top(TopN.of(1).ascending(key.get(0))));
    }

    Relation of(RelNode node) {
        path.push(node);
        Relation rows = translate(node);
        path.pop();
        return rows;
    }

    private Relation translate(RelNode node) {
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
            return projections.project(
                    overs.rows(), values, project.getRowType().getFieldNames());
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
            return Unions.translate(this, union);
        }
        throw node instanceof Values
                ? new Refusal(
                        "VALUES", "A query must read a table: VALUES, and SELECT with no FROM, are not supported.")
                : new Refusal(
                        "FROM", "The query needs a step that is not supported: %s.".formatted(node.getRelTypeName()));
    }

    /** The rows of a node whose key, if it can have one, will be a part of its parent's. */
    Relation keyed(RelNode node) {
        boolean outer = wantsKey;
        wantsKey = true;
        Relation rows = of(node);
        wantsKey = outer;
        return rows;
    }

    /** Where no row is withdrawn, the first of each kind is final. But only an aggregate's result has a key. */
    RowStream distinct(RowStream rows, List<String> columns) {
        GroupedStream groups = rows.groupBy(columns.toArray(String[]::new));
        return named(
                "distinct",
                rows.isUpdating() || wantsKey
                        ? groups.aggregateChanges()
                        : groups.deduplicate(Keep.first().byArrival()));
    }

    boolean isLoadedFirst(RelNode part) {
        return loadedFirst.test(part);
    }

    Library library() {
        return library;
    }

    Projections projections() {
        return projections;
    }

    Scalars scalars(Relation rows) {
        return new Scalars(rows.columns(), library);
    }

    /** Names a step that has state, of the node that is being translated. */
    RowStream named(String kind, RowStream step) {
        List<String> tables = RelOptUtil.findAllTables(path.element()).stream()
                .map(table ->
                        requireNonNull(table.unwrap(Definition.Given.class)).name())
                .distinct()
                .sorted()
                .toList();
        return stepNames.name(step, kind, tables, statement);
    }

    /** These windows, as the query's {@code EMIT} clause asks for them. */
    Windows emitted(PendingWindow window) {
        hasWindow = true;
        return emit.apply(window.windows(), window.byClock());
    }

    private static Relation scan(Definition.Given table) {
        return Relation.of(
                table.stream().get(),
                table.schema().names().stream()
                        .map(name -> Column.stored(
                                name, name.equals(table.timeColumn()) ? Column.Role.EVENT_TIME : Column.Role.PLAIN))
                        .toList());
    }

    private Relation filter(LogicalFilter filter, ImmutableBitSet read) {
        Ranking ranking = Ranking.find(filter);
        return ranking != null
                ? ranking.translate(this, read)
                : projections.filter(of(filter.getInput()), filter.getCondition());
    }
}
