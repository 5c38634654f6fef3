package dev.tailrace.operators.internal.asof;

import dev.tailrace.core.internal.plan.Operator;
import dev.tailrace.core.internal.plan.OperatorContext;
import dev.tailrace.core.internal.plan.OperatorSpec;
import dev.tailrace.core.internal.plan.Receiver;
import dev.tailrace.core.internal.plan.Shape;
import dev.tailrace.core.row.Row;
import java.util.List;

/** Passes rows on without their watermark, so that a side that is never waited for holds no time back. Rows keep their times. */
public record NoWatermarkSpec(Shape input) implements OperatorSpec {
    @Override
    public String kind() {
        return "no-watermark";
    }

    @Override
    public String describe() {
        return "holds no time back in the immediate join";
    }

    @Override
    public List<Shape> outputs() {
        return List.of(input.withTimeUnit(0));
    }

    @Override
    public Operator create(OperatorContext context) {
        Receiver next = context.output(0);
        return new Operator() {
            @Override
            public void onRow(int input, Row row) {
                next.onRow(row);
            }
        };
    }
}
