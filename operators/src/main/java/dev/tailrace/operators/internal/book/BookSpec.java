package dev.tailrace.operators.internal.book;

import dev.tailrace.core.internal.plan.KeySelector;
import dev.tailrace.core.internal.plan.Operator;
import dev.tailrace.core.internal.plan.OperatorContext;
import dev.tailrace.core.internal.plan.OperatorSpec;
import dev.tailrace.core.internal.plan.Shape;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.internal.steps.Checks;
import dev.tailrace.operators.internal.steps.Templates;
import java.lang.invoke.MethodHandles;
import java.util.List;
import java.util.stream.Stream;

/**
 * Keeps an order book for each key. Its outputs are the quotes, the executions and the rejected events.
 *
 * @param quoted the columns of an event that start a quote
 * @param depth the levels that a quote shows of each side
 */
public record BookSpec(
        KeySelector key,
        EventColumns columns,
        Schema event,
        List<String> quoted,
        int depth,
        List<Shape> outputs,
        Templates code)
        implements OperatorSpec {
    public static final int EXECUTIONS = 1;
    public static final int REJECTED = 2;

    public static BookSpec of(
            Shape input, KeySelector key, EventColumns columns, List<String> kept, int depth, boolean numbered) {
        Checks.appendOnly("An order book", input);
        Schema event = input.schema();
        List<String> quoted = Stream.concat(key.schema().names().stream(), kept.stream())
                .distinct()
                .toList();
        Schema.Builder quote = startWith(event, quoted);
        for (int level = 1; level <= depth; level++) {
            String number = numbered ? "_" + level : "";
            for (String side : List.of("bid", "ask")) {
                quote.column(side + "_price" + number, columns.priceType().nullable())
                        .column(side + "_size" + number, columns.sizeType())
                        .int64(side + "_count" + number);
            }
        }
        Schema.Builder execution = startWith(event, event.names())
                .string(unused("resting_side", event))
                .column(unused("resting_price", event), columns.priceType())
                .column(unused("executed_size", event), columns.sizeType())
                .column(unused("remaining_size", event), columns.sizeType());
        Schema.Builder rejected = startWith(event, event.names()).string(unused("reason", event));
        return new BookSpec(
                key,
                columns,
                event,
                quoted,
                depth,
                Stream.of(quote, execution, rejected)
                        .map(schema -> Shape.from(List.of(input), schema.build()))
                        .toList(),
                new Templates(MethodHandles.lookup(), BookOperator.class));
    }

    /** Every book has all its outputs, so a column of the event must not stand in the way of one. */
    private static String unused(String name, Schema event) {
        return event.has(name) ? unused("book_" + name, event) : name;
    }

    private static Schema.Builder startWith(Schema event, List<String> names) {
        Schema.Builder builder = Schema.builder();
        names.forEach(name -> builder.column(name, event.field(name).type()));
        return builder;
    }

    @Override
    public String kind() {
        return "book";
    }

    @Override
    public String describe() {
        return "order book by %s, to depth %s; its state has no bound but the orders that rest"
                .formatted(key.schema().names(), depth);
    }

    @Override
    public boolean hasUnboundedState() {
        return true;
    }

    @Override
    public String skips() {
        return "events that do not fit the book, which its stream of rejected events has with their reasons";
    }

    @Override
    public String stateLayout() {
        return "book to depth %s, layout 1, by %s: ids %s, prices %s, sizes %s"
                .formatted(depth, key.schema(), columns.id().form(), columns.priceType(), columns.sizeType());
    }

    @Override
    public List<KeySelector> keys() {
        return List.of(key);
    }

    @Override
    public Operator create(OperatorContext context) {
        return code.create(this, context);
    }
}
