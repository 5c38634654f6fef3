package dev.tailrace.operators.internal.steps;

import dev.tailrace.core.internal.plan.Operator;
import dev.tailrace.core.internal.plan.OperatorContext;
import dev.tailrace.core.internal.plan.OperatorSpec;
import dev.tailrace.core.internal.plan.Receiver;
import dev.tailrace.core.internal.plan.Shape;
import dev.tailrace.core.internal.row.Rows;
import dev.tailrace.core.internal.time.Durations;
import dev.tailrace.core.internal.time.Times;
import dev.tailrace.core.internal.words.Decimals;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.DataType;
import dev.tailrace.core.row.Row;
import java.time.Duration;
import java.util.List;

/**
 * Takes event time from a column, and holds the watermark back by as much as that can trail the old event time.
 *
 * @param offset the column's word
 */
public record RetimeSpec(String column, int offset, long lag, Shape result) implements OperatorSpec {
    public static RetimeSpec of(Shape input, String column, Duration lag) {
        Checks.timed("eventTimeFrom", input);
        DataType type = input.schema().timestampField(column).type();
        if (type.isNullable()) {
            throw new IllegalArgumentException(
                    "Event time cannot come from '%s', which is nullable. Give it a value with orElse."
                            .formatted(column));
        }
        return new RetimeSpec(
                column,
                Rows.cell(input.schema(), column).offset(),
                Durations.notNegative("The lag", lag).toNanos(),
                input.withTimeUnit(Decimals.power(9 - type.precision())));
    }

    @Override
    public String kind() {
        return "eventTimeFrom";
    }

    @Override
    public String describe() {
        return "event time from %s, which trails by up to %s"
                .formatted(column, Durations.format(Duration.ofNanos(lag)));
    }

    @Override
    public List<Shape> outputs() {
        return List.of(result);
    }

    @Override
    public Operator create(OperatorContext context) {
        Receiver next = context.output(0);
        return new Operator() {
            @Override
            public void onRow(int input, Row row) {
                long old = Words.eventTime(row);
                Words.setEventTime(row, Words.get(row, offset));
                next.onRow(row);
                Words.setEventTime(row, old);
            }

            @Override
            public long onWatermark(long watermark) {
                return watermark == Times.END ? watermark : Times.minus(watermark, lag);
            }
        };
    }
}
