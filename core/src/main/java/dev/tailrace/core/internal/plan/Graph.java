package dev.tailrace.core.internal.plan;

import dev.tailrace.core.internal.settings.Holders;
import dev.tailrace.core.internal.settings.TimeSettings;
import dev.tailrace.core.internal.words.Decimals;
import dev.tailrace.core.io.Sink;
import dev.tailrace.core.job.EventTime;
import dev.tailrace.core.row.DataType;
import dev.tailrace.core.row.Field;
import dev.tailrace.core.row.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The nodes of a pipeline in the order they were declared, which puts each after its inputs. Built by one thread. */
public final class Graph {
    /** Fused operators call one another, so a chain's length is a depth of stack. */
    private static final int MAX_NODES = 1000;

    private final String name;
    private final List<Node> nodes = new ArrayList<>();
    private final List<Runnable> checks = new ArrayList<>();

    public Graph(String name) {
        this.name = checkName(name);
    }

    public String name() {
        return name;
    }

    public List<String> inputNames() {
        return Bindings.namesOf(this, Node.Input.class);
    }

    /** Adds a check that throws while something that was begun is missing from the graph. Every plan runs it. */
    public void addCheck(Runnable check) {
        checks.add(check);
    }

    void checkComplete() {
        checks.forEach(Runnable::run);
    }

    public List<Node> nodes() {
        return List.copyOf(nodes);
    }

    public Port addInput(String input, Schema schema, @Nullable EventTime eventTime) {
        TimeSettings time = eventTime == null ? null : Holders.settings(eventTime);
        long unit = time == null ? 0 : timeUnit(input, schema.field(time.column()));
        return new Port(add(new Node.Input(checkUnused(input), Shape.appendOnly(schema, unit), time)), 0);
    }

    /** An input that is read to its end before any other. */
    public Port addTable(String input, Schema schema) {
        Node.Input table = new Node.Input(checkUnused(input), Shape.appendOnly(schema, 0), null);
        table.isTable = true;
        return new Port(add(table), 0);
    }

    /** Lets an input take deletes of whole rows, and updates. The key may be empty. */
    public void makeChangelog(Port port, List<String> key) {
        if (port.index() != 0 || !(port.node() instanceof Node.Input input)) {
            throw new IllegalArgumentException(
                    "Only an input can be declared a changelog. Call asChangelog on the stream that input(...) returns.");
        }
        if (input.shape.updating()
                || nodes.stream().anyMatch(node -> node.inputs().contains(port))) {
            throw new IllegalArgumentException(
                    "Input '%s' is already in use. Call asChangelog once, before anything else."
                            .formatted(input.name()));
        }
        TimeSettings time = input.time();
        if (time != null && time.jumpLimit().isPresent()) {
            throw new IllegalArgumentException(
                    "Input '%s' limits jumps, so as a changelog it could withdraw a row that was diverted. Use upsertBy, or drop limitJumps."
                            .formatted(input.name()));
        }
        input.shape = input.shape.withChanges(true, key.isEmpty() ? null : key);
    }

    /** The streams that an upsert of this one reads: itself, and if it is an input, the deletes that it takes from now on. */
    public List<Port> withDeletes(Port port, List<String> key) {
        if (port.index() != 0 || !(port.node() instanceof Node.Input input)) {
            return List.of(port);
        }
        if (!input.deleteKey.isEmpty() && !input.deleteKey.equals(key)) {
            throw new IllegalArgumentException(
                    "Input '%s' takes deletes by %s, and cannot also by %s. Put a select before the upsertBy that needs none."
                            .formatted(input.name(), input.deleteKey, key));
        }
        input.deleteKey = key;
        return List.of(port, new Port(input, Node.Input.DELETES));
    }

    /** Returns the main output of the new operator. */
    public Port addOperator(OperatorSpec spec, List<Port> inputs) {
        return new Port(add(new Node.Step(spec, inputs)), 0);
    }

    public void addSink(Port input, Sink sink) {
        SinkSpec.check(sink, input.shape());
        add(new Node.Output(null, sink, input));
    }

    public void addOutput(Port input, String output) {
        add(new Node.Output(checkUnused(output), null, input));
    }

    /** A copy in which a named output reads its stream through one more operator. */
    public Graph withStepBefore(Node.Output output, OperatorSpec spec, String stepName) {
        Graph copy = new Graph(name);
        copy.checks.addAll(checks);
        nodes.stream().filter(node -> !node.equals(output)).forEach(copy.nodes::add);
        Port step = copy.addOperator(spec, output.inputs());
        copy.rename(step.node(), stepName);
        copy.addOutput(step, Objects.requireNonNull(output.name()));
        return copy;
    }

    public void rename(Node node, String newName) {
        if (node.name() != null) {
            throw new IllegalArgumentException(
                    "'%s' cannot also be called '%s'. Name each step once.".formatted(node.name(), newName));
        }
        node.rename(checkUnused(newName));
    }

    /** For whoever derives names, and finds that an earlier one must say more. */
    public void replaceName(String oldName, String newName) {
        nodes.stream()
                .filter(node -> oldName.equals(node.name()))
                .findFirst()
                .orElseThrow()
                .rename(checkUnused(newName));
    }

    private Node add(Node node) {
        if (nodes.size() == MAX_NODES) {
            throw new IllegalArgumentException("Pipeline '%s' has reached the limit of %d steps. Split it into several."
                    .formatted(name, MAX_NODES));
        }
        for (Port input : node.inputs()) {
            if (!nodes.contains(input.node())) {
                throw new IllegalArgumentException(
                        "A stream of another pipeline cannot be used in '%s'. Declare its input here.".formatted(name));
            }
        }
        nodes.add(node);
        return node;
    }

    private String checkUnused(String wanted) {
        if (nodes.stream().anyMatch(node -> wanted.equals(node.name()))) {
            throw new IllegalArgumentException(
                    "Pipeline '%s' already has an input, step or output called '%s'. Choose another name."
                            .formatted(name, wanted));
        }
        return checkName(wanted);
    }

    private static String checkName(String name) {
        if (name.isBlank() || name.chars().anyMatch(Character::isISOControl)) {
            throw new IllegalArgumentException("A name is blank or has a control character. Give plain text.");
        }
        return name;
    }

    private static long timeUnit(String input, Field column) {
        if (column.type().kind() != DataType.Kind.TIMESTAMP || column.type().isNullable()) {
            throw new IllegalArgumentException(
                    "The event time of input '%s' is column '%s', which is %s. Use a timestamp that is not nullable."
                            .formatted(input, column.name(), column.type()));
        }
        return Decimals.power(9 - column.type().precision());
    }
}
