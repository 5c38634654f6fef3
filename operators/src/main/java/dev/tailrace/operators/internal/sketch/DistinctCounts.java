package dev.tailrace.operators.internal.sketch;

import dev.tailrace.core.row.DataType;
import dev.tailrace.operators.internal.aggregate.AggregateFunction;
import java.util.List;

/** Binds the approximate count of distinct values. */
public final class DistinctCounts {
    private DistinctCounts() {}

    public static AggregateFunction within(double standardError) {
        HyperLogLog sketch = HyperLogLog.within(standardError);
        return new SketchFunction("approx_count_distinct", List.of(Double.toString(standardError)), binding -> {
            binding.requireNoRetraction(
                    "Use the exact Aggregates.countDistinct, or count the rows before they are updated.");
            return new SketchFunction.Column(
                    binding.call().operands(), sketch, DataType.INT64, (block, registers) -> sketch.estimate(block));
        });
    }
}
