package dev.tailrace.core.internal.plan;

import dev.tailrace.core.internal.time.Durations;
import dev.tailrace.core.io.CompleteSink;
import dev.tailrace.core.io.OutputMode;
import dev.tailrace.core.io.SequencedSink;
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
        if (sink.mode() == OutputMode.COMPLETE || sink instanceof CompleteSink) {
            checkComplete(sink, stream);
        }
        if (sink instanceof SinkMirror mirror) {
            mirror.keyOf(stream);
        }
        sink.check(stream.schema());
    }

    private static void checkComplete(Sink sink, Shape stream) {
        if (!(sink instanceof CompleteSink complete) || sink.mode() != OutputMode.COMPLETE) {
            throw new IllegalArgumentException(
                    "Complete mode and CompleteSink go together. Implement that interface and leave its mode, or use Sinks.complete.");
        }
        if (sink instanceof SequencedSink) {
            throw new IllegalArgumentException(
                    "Each complete table replaces the last, so its rows cannot be resumed by number. Drop SequencedSink.");
        }
        if (stream.expires()) {
            throw new IllegalArgumentException(
                    "Complete mode gives the table of all the input, but a window upstream expires and then drops its late rows. "
                            + "Declare it with Windows...neverExpire(), or use another output mode.");
        }
        Durations.positive("The interval of complete mode", complete.interval());
    }

    @Override
    public String kind() {
        return "sink";
    }

    @Override
    public String describe() {
        String mode = "output in " + sink.mode().name().toLowerCase(Locale.ROOT) + " mode";
        if (sink instanceof CompleteSink complete) {
            return mode + ", every " + Durations.format(complete.interval());
        }
        return sink instanceof SinkBatching batching ? mode + ", " + batching.describe() : mode;
    }

    /** A sink with state has a key of no columns: it gets a share of the state budget, and never runs in parallel. */
    @Override
    public List<KeySelector> keys() {
        return stateLayout().isEmpty()
                ? List.of()
                : List.of(KeySelector.of(stream().schema(), List.of()));
    }

    @Override
    public String stateLayout() {
        if (sink instanceof CompleteSink) {
            return "complete " + SinkRows.layout(stream(), stream().key());
        }
        if (sink instanceof SinkMirror mirror && session.restorable) {
            return SinkRows.layout(stream(), mirror.keyOf(stream()));
        }
        return sink instanceof SinkBatching
                ? "batch 1 of %s in %s mode".formatted(stream().schema(), sink.mode())
                : "";
    }

    @Override
    public boolean usesClock() {
        return sink instanceof CompleteSink || (sink instanceof SinkBatching batching && batching.interval() != null);
    }

    /** A tick may make a step upstream emit, and must not cut that change in two. */
    @Override
    public boolean settlesAtChangeEnd() {
        return sink instanceof CompleteSink || sink instanceof SinkBatching;
    }

    @Override
    public List<Shape> outputs() {
        return List.of();
    }

    @Override
    public boolean needsUpdateBefore(boolean outputNeeds) {
        return sink.mode() == OutputMode.RETRACT
                || (sink instanceof CompleteSink && stream().key() == null);
    }

    @Override
    public boolean awaitsChangeEnd() {
        return settlesAtChangeEnd() || overrides("endOfChange");
    }

    @Override
    public Operator create(OperatorContext context) {
        session.attach(context);
        if (sink instanceof CompleteSink complete) {
            return new SinkCompleteOperator(complete, stream(), session, context);
        }
        if (sink instanceof SinkMirror mirror) {
            return new SinkMirrorOperator(mirror, stream(), session, context);
        }
        if (sink instanceof SinkBatching batching) {
            return new SinkBatchOperator(batching, session, context);
        }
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

    private Shape stream() {
        return node.inputs().get(0).shape();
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
