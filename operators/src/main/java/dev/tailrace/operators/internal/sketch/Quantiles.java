package dev.tailrace.operators.internal.sketch;

import dev.tailrace.core.row.DataType;
import dev.tailrace.operators.internal.aggregate.AggregateFunction;
import dev.tailrace.operators.internal.expr.Bound;
import dev.tailrace.operators.internal.expr.Call;
import dev.tailrace.operators.internal.expr.Types;
import dev.tailrace.operators.internal.scalar.Numbers;
import java.math.BigDecimal;
import java.util.List;

/** Binds approximate quantiles. */
public final class Quantiles {
    private Quantiles() {}

    public static AggregateFunction at(double fraction, double relativeError) {
        // In whole numbers, since 0.07 * 100 is a little over 7 in floats, and would pick the eighth value.
        long billionths = Math.round(fraction * 1e9);
        String percent = BigDecimal.valueOf(billionths, 7).stripTrailingZeros().toPlainString();
        Histogram sketch = Histogram.within(relativeError);
        return new SketchFunction("p" + percent.replace('.', '_'), List.of(Double.toString(relativeError)), binding -> {
            Call call = binding.call();
            Numbers.require(call);
            DataType type = call.operand(0).type();
            boolean exact = Types.isExact(type);
            return new SketchFunction.Column(
                    List.of(exact ? keyOfExact(call) : call.operand(0)),
                    sketch,
                    Types.nullableIf(binding.demands().mayBeEmpty(), type),
                    (block, registers) -> {
                        if (block.length() == 0) {
                            return Reading.none(registers);
                        }
                        long key = Histogram.quantile(block.read(), block.at(), billionths);
                        return exact ? Magnitudes.toExact(key, registers) : Magnitudes.toFloat(key);
                    });
        });
    }

    /** A float's {@link Coding} is its key already. */
    private static Bound keyOfExact(Call call) {
        boolean wide = Types.isWide(call.operand(0).type());
        return call.unary(
                DataType.INT64, (value, registers) -> Magnitudes.ofExact(wide ? registers.high : value >> 63, value));
    }
}
