package dev.tailrace.operators;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.internal.plan.Port;
import dev.tailrace.core.row.DataType;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.internal.book.BookSpec;
import dev.tailrace.operators.internal.book.EventColumns;
import dev.tailrace.operators.internal.expr.Bound;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Builds each key's book from order-by-order events, in the order they come. Immutable: each option returns a new value.
 *
 * <pre>{@code
 * OrderBook.Streams book = OrderBook.top()
 *         .side("side", "B", "S")
 *         .on(Action.ADD, "A").on(Action.CANCEL, "X").on(Action.EXECUTE, "E")
 *         .keep("ts")
 *         .from(events.groupBy("symbol"));
 * }</pre>
 *
 * Codes are compared with a column's values as text, so the column may also hold integers.
 */
public final class OrderBook {
    /** What an event does. A column that an action does not read may be NULL. More may be added. */
    public enum Action {
        /** Rests a new order. It needs an id, a side, a price and a size. */
        ADD,
        /** Takes the event's size off an order, or all of it if that is NULL. */
        CANCEL,
        /** Removes an order, whatever the event's size. */
        DELETE,
        /**
         * Gives an order the event's new id, side, price and size, and keeps each of those that is NULL. A size of 0 removes
         * it.
         */
        REPLACE,
        /** As {@link #CANCEL}, and gives a row of {@link Streams#executions()}. */
        EXECUTE,
        /** Removes all the orders of the key. */
        CLEAR,
        /** Leaves the book alone, as a trade with a hidden order does. */
        IGNORE
    }

    /**
     * The outputs of a book. All are append-only, and a row has the event time of the event that caused it. A column
     * that is added to an event gets the prefix {@code book_} if the event has one of that name.
     *
     * <p>It belongs to its pipeline: use it on the thread that builds that, before a job starts.
     */
    public static final class Streams {
        private final RowStream quotes;

        private Streams(RowStream quotes) {
            this.quotes = quotes;
        }

        /**
         * A row for each event that changes the levels shown: the key, the kept columns, then the levels from the best. A
         * level that is not there has a NULL price, and a size and count of 0.
         */
        public RowStream quotes() {
            return quotes;
        }

        /**
         * Each execution's columns, then {@code resting_side} ({@code BID} or {@code ASK}), {@code resting_price},
         * {@code executed_size} and {@code remaining_size}.
         */
        public RowStream executions() {
            return side(BookSpec.EXECUTIONS);
        }

        /** The events that could not be applied, with a last column {@code reason}. They count as skipped rows. */
        public RowStream rejected() {
            return side(BookSpec.REJECTED);
        }

        private RowStream side(int port) {
            return new RowStream(quotes.graph(), new Port(quotes.port().node(), port));
        }
    }

    private static final int MOST_LEVELS = 100;

    private final int depth;
    private final boolean numbered;
    // Changed only in a copy that has not been handed out.
    private final Map<String, Action> codes = new TreeMap<>();
    private String action = "action";
    private String id = "order_id";
    private @Nullable String newId;
    private String side = "side";
    private String bid = "B";
    private String ask = "S";
    private String price = "price";
    private String size = "size";
    private List<String> kept = List.of();

    private OrderBook(int depth, boolean numbered) {
        this.depth = depth;
        this.numbered = numbered;
    }

    /** The best bid and offer: {@code bid_price}, {@code bid_size}, {@code bid_count}, and the same for {@code ask}. */
    public static OrderBook top() {
        return new OrderBook(1, false);
    }

    /** From 1 to 100 levels a side. Each has the columns of {@link #top} with its number, from {@code bid_price_1}. */
    public static OrderBook levels(int depth) {
        if (depth < 1 || depth > MOST_LEVELS) {
            throw new IllegalArgumentException(
                    "A book cannot show %d levels. Give 1 to %d.".formatted(depth, MOST_LEVELS));
        }
        return new OrderBook(depth, true);
    }

    /** The column that holds the codes of {@link #on}. The default is {@code action}. */
    public OrderBook action(String column) {
        return with(copy -> copy.action = requireNonNull(column));
    }

    /** Says what these codes mean. An event with a code that has no meaning is rejected. */
    public OrderBook on(Action meaning, String code, String... moreCodes) {
        requireNonNull(meaning);
        return with(copy -> Stream.concat(Stream.of(code), Stream.of(moreCodes)).forEach(each -> {
            Action earlier = copy.codes.put(each, meaning);
            if (earlier != null && earlier != meaning) {
                throw new IllegalArgumentException(
                        "The code '%s' means both %s and %s. Give it once.".formatted(each, earlier, meaning));
            }
        }));
    }

    /** An integer, string or bytes that names an order within its key. The default is {@code order_id}. */
    public OrderBook id(String column) {
        return with(copy -> copy.id = requireNonNull(column));
    }

    /** The id that a replaced order has from then on. Without this, it keeps its id. */
    public OrderBook newId(String column) {
        return with(copy -> copy.newId = requireNonNull(column));
    }

    /** The default is {@code side}, with {@code B} and {@code S}. Any other value is as NULL. */
    public OrderBook side(String column, String bidCode, String askCode) {
        if (bidCode.equals(askCode)) {
            throw new IllegalArgumentException("Both sides have the code '%s'. Give each its own.".formatted(bidCode));
        }
        return with(copy -> {
            copy.side = requireNonNull(column);
            copy.bid = bidCode;
            copy.ask = requireNonNull(askCode);
        });
    }

    /** An integer, or a decimal of up to 18 digits. The default is {@code price}. */
    public OrderBook price(String column) {
        return with(copy -> copy.price = requireNonNull(column));
    }

    /** An integer, or a decimal of up to 18 digits. The default is {@code size}. */
    public OrderBook size(String column) {
        return with(copy -> copy.size = requireNonNull(column));
    }

    /** Copies these columns of an event, such as its time, to the quote that it causes. */
    public OrderBook keep(String... columns) {
        return with(copy -> copy.kept = List.of(columns));
    }

    /** Keeps a book for each key. An order is held until an event removes it. */
    public Streams from(GroupedStream events) {
        if (!codes.containsValue(Action.ADD)) {
            throw new IllegalArgumentException(
                    "No code adds an order, so the book would stay empty. Give one, as in on(Action.ADD, \"A\").");
        }
        RowStream stream = events.stream();
        Schema schema = stream.schema();
        Map<String, Integer> actions = new TreeMap<>();
        codes.forEach((code, meaning) -> actions.put(code, numberOf(meaning)));
        EventColumns columns = EventColumns.of(
                schema,
                decode(schema, action, actions),
                decode(schema, side, new TreeMap<>(Map.of(bid, EventColumns.BID, ask, EventColumns.ASK))),
                id,
                newId,
                price,
                size);
        return new Streams(stream.then(BookSpec.of(stream.shape(), events.key(), columns, kept, depth, numbered)));
    }

    private static Bound decode(Schema schema, String column, Map<String, Integer> meanings) {
        Expression text = schema.field(column).type().kind() == DataType.Kind.STRING
                ? Expressions.col(column)
                : Expressions.col(column).cast(DataType.STRING);
        Case choice = null;
        for (Map.Entry<String, Integer> meaning : meanings.entrySet()) {
            Expression matches = text.eq(meaning.getKey());
            choice = (choice == null ? Expressions.when(matches) : choice.when(matches)).then(meaning.getValue());
        }
        return requireNonNull(choice).otherwise(EventColumns.UNKNOWN).bind(schema);
    }

    private static int numberOf(Action action) {
        return switch (action) {
            case ADD -> EventColumns.ADD;
            case CANCEL -> EventColumns.CANCEL;
            case DELETE -> EventColumns.DELETE;
            case REPLACE -> EventColumns.REPLACE;
            case EXECUTE -> EventColumns.EXECUTE;
            case CLEAR -> EventColumns.CLEAR;
            case IGNORE -> EventColumns.IGNORE;
        };
    }

    private OrderBook with(Consumer<OrderBook> change) {
        OrderBook copy = new OrderBook(depth, numbered);
        copy.codes.putAll(codes);
        copy.action = action;
        copy.id = id;
        copy.newId = newId;
        copy.side = side;
        copy.bid = bid;
        copy.ask = ask;
        copy.price = price;
        copy.size = size;
        copy.kept = kept;
        change.accept(copy);
        return copy;
    }
}
