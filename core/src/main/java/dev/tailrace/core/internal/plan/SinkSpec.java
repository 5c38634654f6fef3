package dev.tailrace.core.internal.plan;

import dev.tailrace.core.io.OutputMode;
import dev.tailrace.core.io.Sink;
import dev.tailrace.core.io.SinkContext;
import java.lang.invoke.MethodHandles;
import java.util.List;
import java.util.Locale;

/** An output with its sink, as the operator that it runs as. */
record SinkSpec(Node node, Sink sink, SinkSession session) implements OperatorSpec {
    /** Refuses a sink that cannot take the stream. */
    static void check(Sink sink, Shape stream) {
        if (stream.updating() && sink.mode() == OutputMode.APPEND) {
            throw new IllegalArgumentException("The stream updates its rows, but the sink can only append. "
                    + "Use Sinks.updates or Sinks.changelog, or aggregate in a window, whose results are final.");
        }
        if (stream.updating() && sink.mode() == OutputMode.UPDATE && stream.key() == null) {
            throw new IllegalArgumentException("The sink takes updates by key, but the stream has lost its key. "
                    + "Keep the groupBy columns with select, or use Sinks.changelog.");
        }
        sink.check(stream.schema());
    }

    @Override
    public String kind() {
        return "sink";
    }

    @Override
    public String describe() {
        return "output in " + sink.mode().name().toLowerCase(Locale.ROOT) + " mode";
    }

    @Override
    public List<Shape> outputs() {
        return List.of();
    }

    @Override
    public boolean needsUpdateBefore(boolean outputNeeds) {
        return sink.mode() == OutputMode.RETRACT;
    }

    @Override
    public boolean awaitsChangeEnd() {
        return overrides("endOfChange");
    }

    @Override
    public Operator create(OperatorContext context) {
        session.attach(context);
        return node.specialize(
                MethodHandles.lookup(),
                Operator.class,
                SinkOperator.class,
                sink,
                session,
                context,
                awaitsChangeEnd(),
                overrides("flush"));
    }

    /** Most sinks do not care where a change ends, and telling them would cost a slot in every ring on the way. */
    private boolean overrides(String method) {
        try {
            return sink.getClass().getMethod(method, SinkContext.class).getDeclaringClass() != Sink.class;
        } catch (NoSuchMethodException e) {
            return true;
        }
    }
}
