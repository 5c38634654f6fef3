package dev.tailrace.operators;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.internal.plan.Graph;
import dev.tailrace.core.internal.plan.KeySelector;
import dev.tailrace.core.internal.plan.Node;
import dev.tailrace.core.internal.plan.OperatorSpec;
import dev.tailrace.core.internal.plan.Port;
import dev.tailrace.core.internal.plan.Shape;
import dev.tailrace.core.internal.settings.TimeSettings;
import dev.tailrace.core.io.Sink;
import dev.tailrace.core.job.EventTime;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.internal.aggregate.Aggregator;
import dev.tailrace.operators.internal.join.AssignWindowsSpec;
import dev.tailrace.operators.internal.join.JoinKind;
import dev.tailrace.operators.internal.join.NetChangesSpec;
import dev.tailrace.operators.internal.steps.FilterSpec;
import dev.tailrace.operators.internal.steps.FunctionSpec;
import dev.tailrace.operators.internal.steps.OrderTiesSpec;
import dev.tailrace.operators.internal.steps.RetimeSpec;
import dev.tailrace.operators.internal.steps.SelectSpec;
import dev.tailrace.operators.internal.steps.UnionSpec;
import dev.tailrace.operators.internal.upsert.UpsertSpec;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * A stream in a {@link Pipeline}. Each method adds a step and returns its result; using one stream twice gives every
 * row to both steps, in the order they were added.
 *
 * <p>A row keeps its event time through every step, whatever happens to its columns. A {@link Row} handed to a function
 * is valid only during the call. The forms that take records allocate; the others do not.
 *
 * <p>It belongs to its pipeline: use it on the thread that builds that, before a job starts.
 */
public final class RowStream {
    private final Graph graph;
    private final Port port;

    RowStream(Graph graph, Port port) {
        this.graph = graph;
        this.port = port;
    }

    public Schema schema() {
        return shape().schema();
    }

    /** Whether the stream can update or delete its rows. */
    public boolean isUpdating() {
        return shape().updating();
    }

    /** The columns that identify a row of an updating stream, if it has such a key. With none, it has at most one row. */
    public Optional<List<String>> key() {
        return Optional.ofNullable(shape().key());
    }

    /** Whether its rows have event time, as windows and most joins need. */
    public boolean hasEventTime() {
        return shape().timed();
    }

    /** Keeps the rows for which the condition is true, not false or NULL. */
    public RowStream where(Expression condition) {
        return then(FilterSpec.where(shape(), condition.bind(schema())));
    }

    /** Keeps the rows for which the function is true. Where an expression will do, see {@link #where}. */
    public RowStream filter(Predicate<Row> condition) {
        return then(FilterSpec.filter(shape(), requireNonNull(condition)));
    }

    /** As {@link #filter(Predicate)}, with each row as a record; see {@link Schema#reader}. */
    public <T extends Record> RowStream filter(Class<T> type, Predicate<? super T> condition) {
        Function<Row, T> reader = schema().reader(type);
        return filter(row -> condition.test(reader.apply(row)));
    }

    /** Keeps just these columns. */
    public RowStream select(String... columns) {
        return select(Arrays.stream(columns).map(Expressions::col).toArray(Expression[]::new));
    }

    /** Gives a column for each expression. One that is more than a column needs a name, from {@code as}. */
    public RowStream select(Expression... columns) {
        return then(SelectSpec.of(
                shape(),
                Arrays.stream(columns)
                        .map(column ->
                                new SelectSpec.Column(column.outputName(), column.bind(schema()), column.plainColumn()))
                        .toList()));
    }

    /** Gives one row for each; the function sets every column of the builder. */
    public RowStream map(Schema result, BiConsumer<Row, RowBuilder> function) {
        requireNonNull(function);
        return then(FunctionSpec.map(shape(), result, results -> row -> {
            RowBuilder made = results.newRow();
            function.accept(row, made);
            results.emit(made);
        }));
    }

    /** Gives one record for each. The result's schema is {@link Schema#of} its class. */
    public <T extends Record, R extends Record> RowStream map(
            Class<T> from, Class<R> to, Function<? super T, ? extends R> function) {
        Function<Row, T> reader = schema().reader(from);
        Schema result = Schema.of(to);
        BiConsumer<R, RowBuilder> writer = result.writer(to);
        return map(
                result,
                (row, made) -> writer.accept(
                        requireNonNull(
                                function.apply(reader.apply(row)),
                                "the function returned null; use flatMap to drop a row"),
                        made));
    }

    /** Gives any number of rows for each. The two halves of an update become deletes and inserts. */
    public RowStream flatMap(Schema result, BiConsumer<Row, Emitter> function) {
        requireNonNull(function);
        return then(FunctionSpec.flatMap(shape(), result, results -> {
            Emitter emitter = new Emitter() {
                @Override
                public RowBuilder newRow() {
                    return results.newRow();
                }

                @Override
                public void emit(RowBuilder row) {
                    results.emit(row);
                }
            };
            return row -> function.accept(row, emitter);
        }));
    }

    /** Gives any number of records for each. The result's schema is {@link Schema#of} its class. */
    public <T extends Record, R extends Record> RowStream flatMap(
            Class<T> from, Class<R> to, Function<? super T, ? extends Iterable<? extends R>> function) {
        Function<Row, T> reader = schema().reader(from);
        Schema result = Schema.of(to);
        BiConsumer<R, RowBuilder> writer = result.writer(to);
        return flatMap(result, (row, emitter) -> {
            for (R value : function.apply(reader.apply(row))) {
                RowBuilder made = emitter.newRow();
                writer.accept(value, made);
                emitter.emit(made);
            }
        });
    }

    /**
     * The rows of this stream and of others with the same schema. Its watermark is the least of theirs, and it has event
     * time only if they all do.
     */
    public RowStream union(RowStream... others) {
        List<Port> ports = Stream.concat(Stream.of(this), Arrays.stream(others))
                .map(stream -> stream.port)
                .toList();
        return new RowStream(
                graph,
                graph.addOperator(UnionSpec.of(ports.stream().map(Port::shape).toList()), ports));
    }

    /**
     * Declares that this input is a changelog: its publishers and source may also delete a whole row, and update one. They must
     * withdraw only rows that they gave, exactly as they gave them; nothing is stored, so that is not checked. Call it on an
     * input, before any other use.
     *
     * @param key the columns that identify a row, if any do; a sink that takes updates by key needs them
     */
    public RowStream asChangelog(String... key) {
        graph.makeChangelog(
                port, KeySelector.of(schema(), List.of(key)).schema().names());
        return this;
    }

    /**
     * Lets each row replace the one that came before it with the same key, which gives an updating stream. Called directly on an
     * input, it also lets the input take deletes that give only the key. Other steps that read the input see every row and no
     * delete.
     */
    public Upserts upsertBy(String... key) {
        if (shape().updating()) {
            throw new IllegalArgumentException(
                    "upsertBy needs an append-only stream, and this one already updates its rows. Leave it out, or give the key to asChangelog.");
        }
        if (key.length == 0) {
            throw new IllegalArgumentException("upsertBy needs a key. Name some of %s.".formatted(schema().names()));
        }
        return new Upserts(this, KeySelector.of(schema(), List.of(key)));
    }

    /** For the result of {@link #upsertBy}: the key of each delete that found no row. It has no event time. */
    public RowStream unmatchedDeletes() {
        if (port.index() != 0 || !(port.node() instanceof Node.Step step) || !(step.spec() instanceof UpsertSpec)) {
            throw new IllegalArgumentException(
                    "Only an upsert has unmatched deletes. Call this on the stream that retain or retainForever returns.");
        }
        return new RowStream(graph, new Port(step, UpsertSpec.UNMATCHED_DELETES));
    }

    /** For an input with {@link EventTime#limitJumps}: the rows that it left out. They have no event time. */
    public RowStream divertedJumps() {
        TimeSettings time = port.index() == 0 && port.node() instanceof Node.Input input ? input.time() : null;
        if (time == null || time.jumpLimit().isEmpty()) {
            throw new IllegalArgumentException(
                    "Only an input with limitJumps diverts jumps. Call this on the stream that input(...) returns.");
        }
        return new RowStream(graph, new Port(port.node(), Node.Input.DIVERTED));
    }

    /** A row for each pair of a row of this stream, the left, and one of the right that match. */
    public RowStream join(RowStream right, Join how) {
        return how.plan(this, right, JoinKind.INNER);
    }

    /** As {@link #join}, and each left row that has no match, with NULL for the right columns. */
    public RowStream leftJoin(RowStream right, Join how) {
        return how.plan(this, right, JoinKind.LEFT);
    }

    /** As {@link #join}, and each right row that has no match, with NULL for the left columns. */
    public RowStream rightJoin(RowStream right, Join how) {
        return how.plan(this, right, JoinKind.RIGHT);
    }

    /** As {@link #join}, and each row of either side that has no match. */
    public RowStream fullJoin(RowStream right, Join how) {
        return how.plan(this, right, JoinKind.FULL);
    }

    /** The rows of this stream that have a match, each once and as it is. */
    public RowStream semiJoin(RowStream right, Join how) {
        return how.plan(this, right, JoinKind.SEMI);
    }

    /** The rows of this stream that have no match, as they are. */
    public RowStream antiJoin(RowStream right, Join how) {
        return how.plan(this, right, JoinKind.ANTI);
    }

    /**
     * Gives each row once for each window that holds it, with {@code window_start} and {@code window_end} after its own columns. It
     * holds nothing, so no row is late for it. The windows tumble, slide, cumulate or are days, with no option but an offset.
     * A row that is withdrawn leaves each of its windows. If the stream has a key, the result's is that and the two bounds.
     */
    public RowStream assignWindows(Windows windows) {
        return assignWindows(windows, shape().timeUnit());
    }

    RowStream assignWindows(Windows windows, long timeUnit) {
        RowStream assigned = then(AssignWindowsSpec.of(shape(), windows.bind(schema()), timeUnit));
        List<String> key = shape().key();
        return key == null
                ? assigned
                : assigned.then(NetChangesSpec.of(assigned.shape(), AssignWindowsSpec.keyOf(key)));
    }

    /**
     * Takes event time from a timestamp column from here on, as when a join's results are to be windowed by one side's time. The
     * column must trail the old event time by no more than {@code lag}, and the watermark is held back by that much.
     */
    public RowStream eventTimeFrom(String column, Duration lag) {
        return then(RetimeSpec.of(shape(), column, lag));
    }

    /** Groups the rows that agree in these columns, NULL agreeing with NULL. With no columns, all are one group. */
    public GroupedStream groupBy(String... columns) {
        return new GroupedStream(this, KeySelector.of(schema(), List.of(columns)));
    }

    /**
     * Sorts rows that leave together with the same event time, as the results of one window do. Otherwise their order
     * is fixed but follows a hash of the key. NULL comes first, and strings go by code point.
     */
    public RowStream orderTiesBy(String... columns) {
        return then(new OrderTiesSpec(shape(), List.of(columns)));
    }

    /** For the result of a window, or of another step that waits for event time: the input rows that came too late for it. */
    public RowStream lateRows() {
        if (port.index() != 0
                || !(port.node() instanceof Node.Step step)
                || step.spec().latePort() < 0) {
            throw new IllegalArgumentException(
                    "Only a step that waits for event time has late rows, such as a window. Call lateRows() on the stream that it returns.");
        }
        return new RowStream(graph, new Port(step, step.spec().latePort()));
    }

    /** For the result of a join that waits for event time: the late rows of its right side. {@link #lateRows} has the left side's. */
    public RowStream lateRightRows() {
        Port left = lateRows().port;
        if (left.node().inputs().size() != 2 || left.node().outputs().size() != left.index() + 2) {
            throw new IllegalArgumentException("Only a join has a right side. Use lateRows().");
        }
        return new RowStream(graph, new Port(left.node(), left.index() + 1));
    }

    /**
     * Cuts the pipeline here: in a threaded job, every step added from now on runs on another thread, behind a ring. The
     * results do not change.
     */
    public RowStream onNewThread() {
        return then(UnionSpec.newStage(shape()));
    }

    /** Names the step that gives this stream. Its counters, its failures and its state go under that name. */
    public RowStream named(String name) {
        if (port.index() != 0) {
            throw new IllegalArgumentException("A side output has the name of its step. Name the step's main result.");
        }
        boolean netsAJoin = port.node() instanceof Node.Step step && step.spec() instanceof NetChangesSpec;
        graph.rename(netsAJoin ? port.node().inputs().get(0).node() : port.node(), name);
        return this;
    }

    /** Sends the rows to a sink, which every job of the pipeline shares. */
    public void to(Sink sink) {
        graph.addSink(port, sink);
    }

    /** Makes this stream a named output, to which each job binds a sink. */
    public void output(String name) {
        graph.addOutput(port, name);
    }

    Graph graph() {
        return graph;
    }

    Port port() {
        return port;
    }

    Shape shape() {
        return port.shape();
    }

    RowStream then(OperatorSpec step) {
        return new RowStream(graph, graph.addOperator(step, List.of(port)));
    }

    RowStream then(OperatorSpec step, RowStream second) {
        return new RowStream(graph, graph.addOperator(step, List.of(port, second.port)));
    }

    /** Binds aggregates over this stream, once the operator knows the columns that come before theirs. */
    Aggregator bind(Aggregate... aggregates) {
        return (leading, demands) -> Aggregate.bind(List.of(aggregates), schema(), leading, demands);
    }
}
