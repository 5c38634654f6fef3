package dev.tailrace.core.internal.plan;

import dev.tailrace.core.internal.time.Times;
import dev.tailrace.core.io.SinkContext;
import dev.tailrace.core.row.Schema;
import java.util.List;
import java.util.Objects;

/** What a running sink can ask about its output. */
final class SinkSession implements SinkContext {
    private final OperatorContext context;
    private final Shape stream;
    long sequence;
    long eventTime = Times.START;
    boolean finished;

    SinkSession(OperatorContext context, Shape stream) {
        this.context = context;
        this.stream = stream;
    }

    @Override
    public String output() {
        return context.name();
    }

    @Override
    public Schema schema() {
        return stream.schema();
    }

    @Override
    public boolean updating() {
        return stream.updating();
    }

    @Override
    public List<String> key() {
        return Objects.requireNonNullElse(stream.key(), List.of());
    }

    @Override
    public long sequence() {
        return sequence;
    }

    @Override
    public long eventTime() {
        return stream.timed() ? eventTime : Times.START;
    }

    @Override
    public long watermark() {
        return context.watermark();
    }

    @Override
    public boolean finished() {
        return finished;
    }
}
