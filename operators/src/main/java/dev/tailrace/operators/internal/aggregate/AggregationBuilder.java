package dev.tailrace.operators.internal.aggregate;

import dev.tailrace.core.internal.row.Rows;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.internal.expr.Bound;
import dev.tailrace.operators.internal.expr.Call;
import dev.tailrace.operators.internal.expr.Eight;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Binds the aggregates of one operator, and lays their state out side by side. */
public final class AggregationBuilder {
    /** An aggregate that waits for the output schema, which is known only when all have been added. */
    private record Pending(String name, String text, int offset, Function<Place, Accumulator> maker) {}

    private final Demands demands;
    private final Schema.Builder output = Schema.builder();
    private final Set<String> names = new HashSet<>();
    private final List<Pending> aggregates = new ArrayList<>();
    private final StringJoiner layout = new StringJoiner(", ");
    private final List<Side<?>> sides = new ArrayList<>();
    private int stateWords;

    private boolean usesClock;

    /**
     * @param leading the operator's own columns, which come first in a result
     *
     */
    public AggregationBuilder(Schema leading, Demands demands) {
        this.demands = demands;
        leading.fields().forEach(field -> output.column(field.name(), field.type()));
        names.addAll(leading.names());
    }

    public void add(String name, AggregateFunction function, Call call, @Nullable ResultScale scale) {
        if (!names.add(name)) {
            throw new IllegalArgumentException(
                    "The result already has a column '%s'. Give %s another name with .as(\"...\")."
                            .formatted(name, call.text()));
        }
        boolean readsClock = call.operands().stream().anyMatch(Bound::usesClock);
        if (readsClock && demands.retracts()) {
            throw call.refuse(
                    "its input is updating, and the clock will have moved on when a row is taken back. Read the clock into a column while the stream is still append-only.");
        }
        Recipe recipe = function.bind(new Binding(call, demands, scale, sides));
        output.column(name, recipe.type());
        aggregates.add(new Pending(name, call.text(), stateWords, recipe.maker()));
        stateWords += recipe.words();
        layout.add(Stream.concat(
                        call.operands().stream().map(operand -> operand.text() + " " + operand.type()),
                        function.settings().stream())
                .collect(Collectors.joining(", ", function.label() + "(", ")" + function.stateLayout())));
        usesClock |= readsClock;
    }

    public Aggregation build() {
        Schema schema = output.build();
        List<Accumulator> accumulators = new ArrayList<>();
        StringJoiner text = new StringJoiner(", ");
        for (Pending aggregate : aggregates) {
            String label = "column '%s', %s".formatted(aggregate.name(), aggregate.text());
            Place place = new Place(aggregate.offset(), Rows.cell(schema, aggregate.name()), label);
            accumulators.add(aggregate.maker().apply(place));
            text.add(aggregate.text() + " as " + aggregate.name());
        }
        Accumulator all = accumulators.isEmpty()
                ? new NoAggregates()
                : Eight.join(MethodHandles.lookup(), Accumulator.class, AccumulatorGroup.class, accumulators);
        return new Aggregation(
                all, stateWords, List.copyOf(sides), schema, text.toString(), layout + demands.layout(), usesClock);
    }
}
