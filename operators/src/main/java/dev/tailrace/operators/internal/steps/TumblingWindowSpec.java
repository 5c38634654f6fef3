package dev.tailrace.operators.internal.steps;

import dev.tailrace.core.internal.plan.KeySelector;
import dev.tailrace.core.internal.plan.Operator;
import dev.tailrace.core.internal.plan.OperatorContext;
import dev.tailrace.core.internal.plan.OperatorSpec;
import dev.tailrace.core.internal.plan.Shape;
import dev.tailrace.core.internal.row.Rows;
import dev.tailrace.core.internal.time.Durations;
import dev.tailrace.core.row.DataType;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.internal.aggregate.Aggregation;
import dev.tailrace.operators.internal.aggregate.Aggregator;
import dev.tailrace.operators.internal.aggregate.Demands;
import java.time.Duration;
import java.util.List;

/**
 * Aggregates each key's rows in back-to-back windows of event time. Its second output is the late rows.
 *
 * @param size in nanoseconds
 * @param input the stream that it takes
 * @param key what it groups by
 * @param aggregation what it computes
 * @param startOffset where {@code window_start} lies in a result; {@code window_end} is the next word
 * @param code its clone
 */
public record TumblingWindowSpec(
        long size, Shape input, KeySelector key, Aggregation aggregation, int startOffset, Templates code)
        implements OperatorSpec {
    public static final int LATE_ROWS = 1;

    public static TumblingWindowSpec of(Shape input, KeySelector key, Duration size, Aggregator aggregates) {
        Checks.timed("window", input);
        Checks.appendOnly("window", input);
        if (size.toNanos() % input.timeUnit() != 0) {
            throw new IllegalArgumentException(
                    "A window of %s does not fit event time, which moves in steps of %s. Use a multiple of that."
                            .formatted(Durations.format(size), Durations.format(Duration.ofNanos(input.timeUnit()))));
        }
        DataType bound = DataType.timestamp(10 - Long.toString(input.timeUnit()).length());
        Schema.Builder leading = Schema.builder();
        key.schema().fields().forEach(field -> leading.column(field.name(), field.type()));
        Aggregation aggregation = aggregates.bind(
                leading.column("window_start", bound)
                        .column("window_end", bound)
                        .build(),
                new Demands(true, false, false, false));
        int startOffset = Rows.cell(aggregation.output(), "window_start").offset();
        return new TumblingWindowSpec(
                size.toNanos(), input, key, aggregation, startOffset, new Templates(TumblingWindow.class));
    }

    @Override
    public String kind() {
        return "window";
    }

    @Override
    public String describe() {
        return "%s, by %s in tumbling windows of %s"
                .formatted(aggregation.text(), key.schema().names(), Durations.format(Duration.ofNanos(size)));
    }

    @Override
    public String stateLayout() {
        return "tumbling windows of %s, layout 1, by %s: %s"
                .formatted(Durations.format(Duration.ofNanos(size)), key.schema(), aggregation.layout());
    }

    @Override
    public List<Shape> outputs() {
        return List.of(Shape.appendOnly(aggregation.output(), input.timeUnit()), input);
    }

    @Override
    public List<KeySelector> keys() {
        return List.of(key);
    }

    @Override
    public int latePort() {
        return LATE_ROWS;
    }

    @Override
    public boolean usesClock() {
        return aggregation.usesClock();
    }

    @Override
    public Operator create(OperatorContext context) {
        return code.create(this, context);
    }
}
