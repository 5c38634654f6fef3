package dev.tailrace.core.internal.plan;

import dev.tailrace.core.internal.settings.TimeSettings;
import dev.tailrace.core.internal.specialize.Specializer;
import dev.tailrace.core.io.Sink;
import dev.tailrace.core.row.Schema;
import java.lang.invoke.MethodHandles;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An input, operator or output in a pipeline's graph. Nodes are compared by identity. */
public abstract sealed class Node {
    private final List<Port> inputs;
    private final Map<Class<?>, Specializer.Factory<?>> clones = new ConcurrentHashMap<>();
    private @Nullable String name;

    private Node(@Nullable String name, List<Port> inputs) {
        this.name = name;
        this.inputs = List.copyOf(inputs);
    }

    public final List<Port> inputs() {
        return inputs;
    }

    /** One for each port. */
    public abstract List<Shape> shapes();

    public final List<Port> outputs() {
        return IntStream.range(0, shapes().size())
                .mapToObj(index -> new Port(this, index))
                .toList();
    }

    /** The name that the user gave it, if any. */
    public final @Nullable String name() {
        return name;
    }

    final void rename(String newName) {
        name = newName;
    }

    /** An instance of this node's own clone of a template. Jobs of one pipeline share it, and so its compiled code. */
    public final <T> T specialize(
            MethodHandles.Lookup lookup, Class<T> type, Class<? extends T> template, Object... arguments) {
        return type.cast(clones.computeIfAbsent(template, key -> Specializer.factory(lookup, type, template, template))
                .create(arguments));
    }

    /** Where rows enter. */
    public static final class Input extends Node {
        /** The port for deletes by key, which only an upsert reads. */
        public static final int DELETES = 1;

        /** The port for the rows that the limit on jumps left out. */
        public static final int DIVERTED = 2;

        private final @Nullable TimeSettings time;
        Shape shape;
        boolean isTable;
        List<String> deleteKey = List.of();

        Input(String name, Shape shape, @Nullable TimeSettings time) {
            super(name, List.of());
            this.shape = shape;
            this.time = time;
        }

        public Schema schema() {
            return shape.schema();
        }

        /** Whether it is read to its end before any input that is not. */
        public boolean isTable() {
            return isTable;
        }

        public @Nullable TimeSettings time() {
            return time;
        }

        @Override
        public List<Shape> shapes() {
            Shape untimed = Shape.appendOnly(schema(), 0);
            return List.of(shape, untimed, untimed);
        }

        /** The columns that a delete must give, for an input that feeds an upsert; otherwise empty. */
        public List<String> deleteKey() {
            return deleteKey;
        }
    }

    /** An operator. */
    public static final class Step extends Node {
        final OperatorSpec spec;

        Step(OperatorSpec spec, List<Port> inputs) {
            super(null, inputs);
            this.spec = spec;
        }

        @Override
        public List<Shape> shapes() {
            return spec.outputs();
        }

        public OperatorSpec spec() {
            return spec;
        }
    }

    /** Where rows leave: into a sink that the pipeline holds, or one that each job binds to its name. */
    public static final class Output extends Node {
        final @Nullable Sink sink;

        Output(@Nullable String name, @Nullable Sink sink, Port input) {
            super(name, List.of(input));
            this.sink = sink;
        }

        /** Whether the pipeline holds its sink. */
        public boolean hasSink() {
            return sink != null;
        }

        @Override
        public List<Shape> shapes() {
            return List.of();
        }
    }
}
