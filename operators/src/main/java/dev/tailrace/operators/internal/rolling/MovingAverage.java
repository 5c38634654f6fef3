package dev.tailrace.operators.internal.rolling;

import dev.tailrace.core.internal.time.Durations;
import dev.tailrace.core.internal.words.Cell;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.DataType;
import dev.tailrace.core.row.Row;
import dev.tailrace.operators.internal.aggregate.AggregateFunction;
import dev.tailrace.operators.internal.aggregate.Binding;
import dev.tailrace.operators.internal.aggregate.Group;
import dev.tailrace.operators.internal.aggregate.Recipe;
import dev.tailrace.operators.internal.expr.Bound;
import dev.tailrace.operators.internal.expr.Call;
import dev.tailrace.operators.internal.expr.Registers;
import dev.tailrace.operators.internal.scalar.Numbers;
import java.time.Duration;
import java.util.List;

/**
 * An exponential moving average.
 *
 * @param weight the share of each new row, if there is no half-life
 * @param halfLife the nanoseconds of event time in which a row's weight halves, or 0
 */
public record MovingAverage(double weight, long halfLife) implements AggregateFunction {
    // The words of state, as floats but for the time. The total weight is 0 until there has been a value.
    private static final int TOTAL_WEIGHT = 0;
    private static final int MEAN = 1;
    private static final int TIME = 2;
    private static final double LN_2 = StrictMath.log(2);

    @Override
    public String label() {
        return "ema";
    }

    @Override
    public List<String> settings() {
        return List.of(halfLife == 0 ? Double.toString(weight) : Durations.format(Duration.ofNanos(halfLife)));
    }

    @Override
    public Recipe bind(Binding binding) {
        Call call = binding.call();
        Numbers.require(call);
        if (halfLife != 0 && !binding.demands().timed()) {
            throw call.refuse(
                    "a half-life needs event time, and this stream has none. Give a weight, or declare its inputs with EventTime.of(column).");
        }
        Series series = new Running(this, Numbers.toFloat(call, call.operand(0)));
        return SeriesAccumulator.recipe(binding, DataType.FLOAT64.nullable(), 3, tables -> series);
    }

    /** Counts a row in, and returns its share of the new average. */
    private double admit(long[] state, int at, long time) {
        double total = Double.longBitsToDouble(state[at + TOTAL_WEIGHT]);
        double own = 1;
        if (total == 0) {
            state[at + TIME] = time;
        } else if (halfLife == 0) {
            return weight;
        } else if (time < state[at + TIME]) {
            own = decay(time, state[at + TIME]);
        } else {
            total *= decay(state[at + TIME], time);
            state[at + TIME] = time;
        }
        state[at + TOTAL_WEIGHT] = Double.doubleToRawLongBits(total + own);
        return own / (total + own);
    }

    /** Strict, so that a replay on another machine gives the same bits. */
    private double decay(long from, long to) {
        long age = to - from;
        return age < 0 ? 0 : StrictMath.exp(-LN_2 * age / halfLife);
    }

    private record Running(MovingAverage average, Bound argument) implements Series {
        @Override
        public void add(long[] state, int at, Row row, Registers registers, Group group) {
            double value = Double.longBitsToDouble(argument.evaluator().evaluate(row, registers));
            // An average never wholly forgets a row, so one NaN would spoil it for good.
            if ((argument.type().isNullable() && registers.isNull) || !Double.isFinite(value)) {
                return;
            }
            double share = average.admit(state, at, Words.eventTime(row));
            double mean = Double.longBitsToDouble(state[at + MEAN]);
            state[at + MEAN] = Double.doubleToRawLongBits(value == mean ? mean : (1 - share) * mean + share * value);
        }

        @Override
        public void write(long[] state, int at, Group group, Cell cell, Row output) {
            if (state[at + TOTAL_WEIGHT] == 0) {
                cell.setNull(output);
            } else {
                cell.markPresent(output);
                Words.put(output, cell.offset(), state[at + MEAN]);
            }
        }
    }
}
