package dev.tailrace.operators;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.internal.aggregate.AggregateFunction;
import dev.tailrace.operators.internal.aggregate.Aggregation;
import dev.tailrace.operators.internal.aggregate.AggregationBuilder;
import dev.tailrace.operators.internal.aggregate.Demands;
import dev.tailrace.operators.internal.aggregate.Filters;
import dev.tailrace.operators.internal.aggregate.ResultScale;
import dev.tailrace.operators.internal.expr.Bound;
import dev.tailrace.operators.internal.expr.Call;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One result column of an aggregation. {@link Aggregates} makes them.
 *
 * <p>Immutable, and safe to share between pipelines and threads.
 */
public final class Aggregate {
    private final AggregateFunction function;
    private final List<Expression> arguments;
    private final @Nullable String alias;
    private final @Nullable ResultScale scale;
    private final @Nullable Expression filter;

    Aggregate(AggregateFunction function, Expression... arguments) {
        this(function, List.of(arguments), null, null, null);
    }

    private Aggregate(
            AggregateFunction function,
            List<Expression> arguments,
            @Nullable String alias,
            @Nullable ResultScale scale,
            @Nullable Expression filter) {
        this.function = function;
        this.arguments = arguments;
        this.alias = alias;
        this.scale = scale;
        this.filter = filter;
    }

    /** Names the result column. */
    public Aggregate as(String name) {
        return new Aggregate(function, arguments, requireNonNull(name), scale, filter);
    }

    /**
     * Sets the digits after the point of an exact {@code avg} or {@code vwap}, and how its one division rounds.
     *
     * <p>The default is {@code HALF_EVEN}, and six digits more than the input has, up to 18 but never fewer than it has.
     */
    public Aggregate rounded(int scale, RoundingMode mode) {
        if (!function.divides()) {
            throw new IllegalArgumentException(
                    "Only avg and vwap are rounded, and %s is neither. Round its result in a select.".formatted(this));
        }
        return new Aggregate(function, arguments, alias, new ResultScale(scale, mode), filter);
    }

    /**
     * Leaves out the rows for which a condition is not true, as SQL's {@code FILTER (WHERE ...)} does. The arguments are not
     * computed for them. If it leaves out every row, a count is 0 and any other result is NULL. A second filter narrows the first.
     */
    public Aggregate filter(Expression condition) {
        requireNonNull(condition);
        return new Aggregate(function, arguments, alias, scale, filter == null ? condition : filter.and(condition));
    }

    /**
     * Takes each distinct value once, for a count, sum, average, variance or deviation. Each group then keeps all its distinct
     * values. It changes nothing for {@code min} and {@code max}.
     */
    public Aggregate distinct() {
        AggregateFunction distinct = function.distinct()
                .filter(unused -> !arguments.isEmpty())
                .orElseThrow(() -> new IllegalArgumentException(
                        "%s has no distinct form. Use distinct() on a count, sum, avg, variance or stddev of a value."
                                .formatted(this)));
        return new Aggregate(distinct, arguments, alias, scale, filter);
    }

    @Override
    public String toString() {
        return alias == null ? text() : text() + " as " + alias;
    }

    /**
     * @param leading the operator's own columns, which come first in a result
     *
     */
    static Aggregation bind(List<Aggregate> aggregates, Schema input, Schema leading, Demands demands) {
        AggregationBuilder builder = new AggregationBuilder(leading, demands);
        for (Aggregate aggregate : aggregates) {
            // Counting rows is counting something that is never NULL.
            List<Expression> arguments =
                    aggregate.arguments.isEmpty() ? List.of(Expressions.literal(true)) : aggregate.arguments;
            List<Bound> bound =
                    arguments.stream().map(argument -> argument.bind(input)).toList();
            Call call = new Call(aggregate.text(), bound, input);
            builder.add(
                    aggregate.outputName(),
                    aggregate.function,
                    aggregate.filter == null ? call : Filters.apply(call, aggregate.filter.bind(input)),
                    aggregate.scale);
        }
        return builder.build();
    }

    private String outputName() {
        if (alias != null) {
            return alias;
        }
        String argument = arguments.size() == 1 ? arguments.get(0).name() : null;
        return argument == null ? function.label() : function.label() + "_" + argument;
    }

    private String text() {
        List<String> parts = new ArrayList<>();
        arguments.forEach(argument -> parts.add(argument.term().toString()));
        parts.addAll(function.settings());
        if (scale != null) {
            parts.add(scale.scale() + ", " + scale.mode());
        }
        return function.label() + "(" + String.join(", ", parts) + ")"
                + (filter == null ? "" : " where " + filter.term());
    }
}
