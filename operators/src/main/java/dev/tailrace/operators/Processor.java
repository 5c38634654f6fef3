package dev.tailrace.operators;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.internal.plan.Graph;
import dev.tailrace.core.internal.plan.Node;
import dev.tailrace.core.internal.plan.Port;
import dev.tailrace.core.internal.plan.Shape;
import dev.tailrace.core.internal.time.Durations;
import dev.tailrace.core.io.Sink;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.internal.process.InputSpec;
import dev.tailrace.operators.internal.process.ProcessSpec;
import dev.tailrace.operators.internal.process.Slot;
import dev.tailrace.operators.internal.process.StateSpec;
import dev.tailrace.operators.internal.process.TimerSpec;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A keyed step whose logic is yours: a handler for each input, with state and timers for each key.
 *
 * <p>Declare its state, outputs and handlers, then take its streams; the first that is taken completes it. Handlers must
 * keep nothing of their own, since the same ones serve every parallel stage and every job. It has event time only if all
 * its inputs do.
 *
 * <p>Threading: declare it on the thread that builds the pipeline. Handlers run on the threads of each job, and may run
 * at the same time for different keys.
 */
public final class Processor {
    private final Graph graph;
    private final String name;
    private final Object token = new Object();
    private final List<Schema> results = new ArrayList<>();
    private final List<StateSpec> states = new ArrayList<>();
    private final Set<String> names = new HashSet<>();
    private final List<InputSpec<ProcessorContext>> inputs = new ArrayList<>();
    private final List<Port> ports = new ArrayList<>();
    private @Nullable TimerSpec<ProcessorContext> eventTimer;
    private @Nullable TimerSpec<ProcessorContext> processingTimer;
    private @Nullable Duration timeToLive;
    private boolean ordered;
    private boolean readsClock;
    private @Nullable Node node;

    Processor(Graph graph, String name, Schema result) {
        this.graph = graph;
        this.name = requireNonNull(name);
        results.add(requireNonNull(result));
    }

    /**
     * Makes each row wait until the watermark is past it, so that a key sees its rows and event timers by time, and rows
     * of one time in log order. A row earlier than the watermark is late: see {@link #lateRows}. Without this, every row
     * is handled as it comes.
     */
    public Processor inEventTimeOrder() {
        checkOpen();
        ordered = true;
        return this;
    }

    /**
     * Forgets a key, timers and all, this long after its latest row: in event time, or in processing time if the processor
     * has no event time.
     */
    public Processor timeToLive(Duration duration) {
        checkOpen();
        timeToLive = Durations.positive("A time to live", duration);
        return this;
    }

    /** Lets handlers read processing time. {@link #onProcessingTimer} implies it. */
    public Processor withClock() {
        checkOpen();
        readsClock = true;
        return this;
    }

    /** Declares one row for each key. A processor can have 64 states in all. */
    public ValueState value(String state, Schema schema) {
        return new ValueState(declare(StateSpec.Kind.VALUE, state, null, schema));
    }

    /** Declares a list of rows for each key. */
    public ListState list(String state, Schema schema) {
        return new ListState(declare(StateSpec.Kind.LIST, state, null, schema));
    }

    /** Declares a map from row to row for each key. */
    public MapState map(String state, Schema mapKey, Schema value) {
        return new MapState(declare(StateSpec.Kind.MAP, state, requireNonNull(mapKey), value));
    }

    /** Declares a further output, whose rows {@link #stream(SideOutput)} gives. */
    public SideOutput sideOutput(String output, Schema schema) {
        claim(output);
        results.add(requireNonNull(schema));
        return new SideOutput(new Slot(token, results.size() - 1, "side output '" + output + "'"));
    }

    /**
     * Adds an input. Its key must have the types of the first input's; the names may differ. The handler of an updating
     * stream is given the whole changelog, and tells its rows apart by {@link Row#kind()}.
     */
    public Processor on(GroupedStream input, BiConsumer<Row, ProcessorContext> handler) {
        checkOpen();
        if (!input.stream().graph().equals(graph)) {
            throw mistake("was given a stream of another pipeline. Declare its input here.");
        }
        InputSpec<ProcessorContext> added = InputSpec.of(input.stream().shape(), input.key(), requireNonNull(handler));
        if (!inputs.isEmpty() && !added.keyTypes().equals(inputs.get(0).keyTypes())) {
            throw mistake(
                    "is keyed by %s, and this input by %s. Use select to give the keys the same types, nullable or not alike."
                            .formatted(inputs.get(0).key().schema(), input.key().schema()));
        }
        inputs.add(added);
        ports.add(input.stream().port());
        return this;
    }

    /** Gives the handler of event timers. At the end of input, all that are set fire. */
    public Processor onTimer(Consumer<ProcessorContext> handler) {
        eventTimer = onlyHandler(eventTimer, "onTimer", handler);
        return this;
    }

    /** Gives the handler of processing timers. At the end of input, all that are set fire without waiting for the clock. */
    public Processor onProcessingTimer(Consumer<ProcessorContext> handler) {
        processingTimer = onlyHandler(processingTimer, "onProcessingTimer", handler);
        return this;
    }

    /** The rows that the handlers emit. It is append-only. */
    public RowStream stream() {
        return port(0);
    }

    /** The rows that the handlers emit to a side output. */
    public RowStream stream(SideOutput side) {
        if (!side.slot.owner().equals(token)) {
            throw mistake("does not have the %s. Ask the processor that declared it.".formatted(side.slot.name()));
        }
        return port(side.slot.index());
    }

    /** In event-time order: the rows of one input that were earlier than the watermark, and so were not handled. */
    public RowStream lateRows(GroupedStream input) {
        if (!ordered) {
            throw mistake("handles every row as it comes, so none is late. Use inEventTimeOrder().");
        }
        for (int i = 0; i < inputs.size(); i++) {
            if (ports.get(i).equals(input.stream().port())
                    && inputs.get(i).key().equals(input.key())) {
                return port(results.size() + i);
            }
        }
        throw mistake("has no such input. Give lateRows a stream that was given to on.");
    }

    /** Short for {@code stream().output(output)}. */
    public void output(String output) {
        stream().output(output);
    }

    /** Short for {@code stream().to(sink)}. */
    public void to(Sink sink) {
        stream().to(sink);
    }

    /** One that is not in the graph would silently handle nothing. */
    void checkComplete() {
        if (node == null) {
            throw mistake("is not complete. After its handlers, call output, to or stream.");
        }
    }

    private RowStream port(int index) {
        if (node == null) {
            node = addToGraph();
        }
        return new RowStream(graph, new Port(node, index));
    }

    private Node addToGraph() {
        checkInputs();
        ProcessSpec<ProcessorContext> spec = new ProcessSpec<>(
                token,
                List.copyOf(inputs),
                List.copyOf(results),
                List.copyOf(states),
                eventTimer,
                processingTimer,
                ordered,
                timeToLive,
                readsClock,
                ProcessorContext::new);
        Node added = graph.addOperator(spec, ports).node();
        graph.rename(added, name);
        return added;
    }

    private void checkInputs() {
        if (inputs.isEmpty()) {
            throw mistake("has no input. Call on before taking its streams.");
        }
        for (int i = 0; i < inputs.size(); i++) {
            Shape shape = inputs.get(i).shape();
            if (!shape.timed() && (ordered || eventTimer != null)) {
                throw mistake(
                        "needs event time for %s, and its input %d has none. Declare it with EventTime.of(column)."
                                .formatted(ordered ? "inEventTimeOrder" : "onTimer", i + 1));
            }
            if (shape.updating() && ordered) {
                throw mistake(
                        "cannot put its input %d in event-time order: it updates its rows, and an old value would come late. Handle it in log order."
                                .formatted(i + 1));
            }
        }
    }

    private Slot declare(StateSpec.Kind kind, String state, @Nullable Schema mapKey, Schema schema) {
        if (states.size() == ProcessSpec.MAX_STATES) {
            throw mistake("has reached the limit of %d states. Put several columns in one.".formatted(states.size()));
        }
        claim(state);
        StateSpec spec = new StateSpec(kind, state, mapKey, requireNonNull(schema));
        states.add(spec);
        return new Slot(token, states.size() - 1, spec.toString());
    }

    private void claim(String wanted) {
        checkOpen();
        if (wanted.isBlank() || wanted.chars().anyMatch(Character::isISOControl)) {
            throw mistake("was given a name that is blank or has a control character. Give plain text.");
        }
        if (!names.add(wanted)) {
            throw mistake("already has a state or side output called '%s'. Choose another name.".formatted(wanted));
        }
    }

    private TimerSpec<ProcessorContext> onlyHandler(
            @Nullable TimerSpec<ProcessorContext> earlier, String method, Consumer<ProcessorContext> handler) {
        checkOpen();
        if (earlier != null) {
            throw mistake(
                    "already has a handler from %s. Give one, and tell timers apart by their times.".formatted(method));
        }
        return TimerSpec.of(requireNonNull(handler));
    }

    private void checkOpen() {
        if (node != null) {
            throw mistake("is complete, since one of its streams has been taken. Declare everything before that.");
        }
    }

    private IllegalArgumentException mistake(String what) {
        return new IllegalArgumentException("Processor '" + name + "' " + what);
    }
}
