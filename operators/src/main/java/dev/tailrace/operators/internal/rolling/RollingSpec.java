package dev.tailrace.operators.internal.rolling;

import dev.tailrace.core.internal.plan.OperatorContext;
import dev.tailrace.core.internal.plan.Shape;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.internal.aggregate.Aggregation;
import dev.tailrace.operators.internal.aggregate.Aggregator;
import dev.tailrace.operators.internal.aggregate.Demands;
import dev.tailrace.operators.internal.ordered.ColumnCopy;
import dev.tailrace.operators.internal.ordered.PacedSpec;
import dev.tailrace.operators.internal.ordered.Pacing;
import dev.tailrace.operators.internal.ordered.Step;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Appends to each row some aggregates of its frame, and some series.
 *
 * @param merges whether some aggregate cannot take a row back, so that frames are merged from parts
 */
public record RollingSpec(
        Pacing pacing, Extent extent, Aggregation framed, boolean merges, Aggregation series, Shape result)
        implements PacedSpec {
    /** The binder binds any choice of the columns, so that those which follow the frame can be kept apart from the series. */
    public static <C> RollingSpec of(
            Pacing pacing, Extent extent, List<C> columns, Function<List<C>, Aggregator> binder) {
        if (columns.isEmpty()) {
            throw new IllegalArgumentException(
                    "rolling has nothing to compute. Give it an aggregate, a lag or an ema.");
        }
        Demands growing = new Demands(pacing.input().timed(), false, false, false);
        Schema none = Schema.builder().build();
        Map<Boolean, List<C>> isSeries = columns.stream()
                .collect(Collectors.partitioningBy(column ->
                        SeriesAccumulator.isIn(binder.apply(List.of(column)).bind(none, growing))));
        Aggregation series =
                binder.apply(isSeries.getOrDefault(true, List.of())).bind(none, growing);
        Aggregator aggregates = binder.apply(isSeries.getOrDefault(false, List.of()));

        Aggregation framed = aggregates.bind(none, new Demands(false, false, false, false));
        boolean merges = false;
        if (extent.slides()) {
            if (framed.usesClock()) {
                throw new IllegalArgumentException(
                        "%s reads the clock, which will have moved on when a row leaves its frame. Read the clock into a column first."
                                .formatted(framed.text()));
            }
            try {
                framed = aggregates.bind(none, new Demands(true, true, false, false));
            } catch (IllegalArgumentException cannotRetract) {
                framed = aggregates.bind(none, new Demands(false, false, true, false));
                merges = true;
            }
        }

        // Binding them all after the input's columns refuses a clash of names, and gives the order.
        Schema input = pacing.input().schema();
        List<String> names = binder.apply(columns).bind(input, growing).output().names();
        Schema.Builder output = ColumnCopy.extend(input);
        for (String name : names.subList(input.names().size(), names.size())) {
            output.column(
                    name,
                    (series.output().names().contains(name) ? series : framed)
                            .output()
                            .field(name)
                            .type());
        }
        return new RollingSpec(
                pacing, extent, framed, merges, series, pacing.input().withSchema(output.build()));
    }

    boolean keepsRows() {
        return extent.slides() && !framed.output().names().isEmpty();
    }

    /** How long after its latest row a key's state can still show in a result. */
    long memory() {
        return hasSeries() ? pacing.timeToLive() : Math.min(pacing.timeToLive(), extent.nanos());
    }

    private boolean hasSeries() {
        return !series.output().names().isEmpty();
    }

    @Override
    public String kind() {
        return "rolling";
    }

    @Override
    public String describe() {
        String aggregates = framed.text().isEmpty() ? "" : framed.text() + " over " + extent + ", ";
        return "%s%sby %s %s; %s"
                .formatted(
                        aggregates,
                        hasSeries() ? series.text() + ", " : "",
                        pacing.key().schema().names(),
                        pacing.order(),
                        memory() < pacing.timeToLive() ? "a key is freed once its frame is empty" : pacing.retention());
    }

    @Override
    public String stateLayout() {
        return "rolling over %s, layout 1, %s: %s; %s"
                .formatted(extent, pacing.layout(), framed.layout(), series.layout());
    }

    @Override
    public boolean usesClock() {
        return framed.usesClock()
                || series.usesClock()
                || (!pacing.input().timed() && (pacing.forgets() || extent.isRange()));
    }

    @Override
    public Step step(OperatorContext context) {
        return new RollingStep(this, context);
    }
}
