package dev.tailrace.operators.internal.book;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.internal.plan.Operator;
import dev.tailrace.core.internal.plan.OperatorContext;
import dev.tailrace.core.internal.specialize.Specializer;
import dev.tailrace.core.internal.state.Table;
import dev.tailrace.core.internal.words.Cell;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.Row;
import dev.tailrace.operators.internal.expr.Bound;
import dev.tailrace.operators.internal.expr.Registers;
import dev.tailrace.operators.internal.steps.Scratch;
import dev.tailrace.operators.internal.steps.Templates;
import java.lang.invoke.MethodHandles;
import java.nio.charset.StandardCharsets;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Runs a {@link BookSpec}. An event is checked before it changes anything. A template: see {@link Templates}. */
final class BookOperator extends Operator {
    private static final @Nullable BookSpec CONSTANT = Specializer.constant(MethodHandles.lookup(), BookSpec.class);

    private final BookSpec spec;
    private final OperatorContext context;
    private final Registers registers;
    private final Row key;
    private final RestingOrders orders;
    private final Levels levels;
    private final EventOutput quotes;
    private final EventOutput executions;
    private final EventOutput rejected;
    private final byte[][] sideNames = {ascii("BID"), ascii("ASK")};
    private final Map<Rejection, byte[]> reasons = new EnumMap<>(Rejection.class);

    BookOperator(BookSpec spec, OperatorContext context) {
        this.spec = spec;
        this.context = context;
        this.registers = Scratch.registers(context);
        this.key = spec.key().newKey();
        this.orders = new RestingOrders(context, key);
        this.levels = new Levels(context, key, spec.depth());
        this.quotes = new EventOutput(spec, context, 0, spec.quoted());
        this.executions =
                new EventOutput(spec, context, BookSpec.EXECUTIONS, spec.event().names());
        this.rejected =
                new EventOutput(spec, context, BookSpec.REJECTED, spec.event().names());
        for (Rejection reason : Rejection.values()) {
            reasons.put(reason, ascii(reason.name()));
        }
    }

    @Override
    public void onRow(int input, Row event) {
        spec().key().select(event, key);
        int action = decode(spec().columns().action(), event);
        Rejection reason = apply(action, event);
        if (reason != null) {
            context.countSkippedRow();
            rejected.start(event).addText(requireNonNull(reasons.get(reason))).send();
            return;
        }
        // The state is whole before anything leaves, in case a later step fails.
        boolean changed = levels.quote(event, quotes);
        if (action == EventColumns.EXECUTE) {
            executions.send();
        }
        if (changed) {
            quotes.send();
        }
    }

    private @Nullable Rejection apply(int action, Row event) {
        if (action == EventColumns.UNKNOWN) {
            return Rejection.UNKNOWN_ACTION;
        }
        if (action == EventColumns.IGNORE) {
            return null;
        }
        if (action == EventColumns.CLEAR) {
            for (int order; (order = orders.any()) != Table.NONE; ) {
                takeOff(order, orders.size(order));
            }
            return null;
        }
        Cell id = spec().columns().id();
        if (id.isNull(event)) {
            return Rejection.NO_ID;
        }
        int order = orders.find(event, id);
        if (action == EventColumns.ADD) {
            return order == Table.NONE ? add(event) : Rejection.DUPLICATE_ORDER;
        }
        if (order == Table.NONE) {
            return Rejection.UNKNOWN_ORDER;
        }
        return action == EventColumns.REPLACE ? replace(order, event) : reduce(order, action, event);
    }

    private @Nullable Rejection add(Row event) {
        EventColumns columns = spec().columns();
        int side = decode(columns.side(), event);
        long price = read(columns.price(), event, 0);
        long size = read(columns.size(), event, 0);
        if (side == EventColumns.UNKNOWN) {
            return Rejection.NO_SIDE;
        }
        if (columns.price().isNull(event)) {
            return Rejection.NO_PRICE;
        }
        if (size <= 0) {
            return Rejection.BAD_SIZE;
        }
        if (size > columns.mostSize() - levels.sizeAt(side, price)) {
            return Rejection.LEVEL_OVERFLOW;
        }
        orders.add(event, columns.id(), side, price, size);
        levels.change(side, price, size, 1);
        return null;
    }

    private @Nullable Rejection reduce(int order, int action, Row event) {
        long resting = orders.size(order);
        long size =
                action == EventColumns.DELETE ? resting : read(spec().columns().size(), event, resting);
        if (size <= 0 || size > resting) {
            return size <= 0 ? Rejection.BAD_SIZE : Rejection.OVERSIZE;
        }
        if (action == EventColumns.EXECUTE) {
            executions
                    .start(event)
                    .addText(sideNames[orders.side(order)])
                    .add(orders.price(order))
                    .add(size)
                    .add(resting - size);
        }
        takeOff(order, size);
        return null;
    }

    private @Nullable Rejection replace(int order, Row event) {
        EventColumns columns = spec().columns();
        int given = decode(columns.side(), event);
        int side = given == EventColumns.UNKNOWN ? orders.side(order) : given;
        long price = read(columns.price(), event, orders.price(order));
        long size = read(columns.size(), event, orders.size(order));
        Cell id = columns.newId() == null || columns.newId().isNull(event) ? columns.id() : columns.newId();
        int holder = orders.find(event, id);
        if (holder != Table.NONE && holder != order) {
            return Rejection.DUPLICATE_ORDER;
        }
        if (size < 0) {
            return Rejection.BAD_SIZE;
        }
        long leaving = side == orders.side(order) && price == orders.price(order) ? orders.size(order) : 0;
        if (size > columns.mostSize() - (levels.sizeAt(side, price) - leaving)) {
            return Rejection.LEVEL_OVERFLOW;
        }
        takeOff(order, orders.size(order));
        if (size > 0) {
            orders.add(event, id, side, price, size);
            levels.change(side, price, size, 1);
        }
        return null;
    }

    private void takeOff(int order, long size) {
        int side = orders.side(order);
        long price = orders.price(order);
        long left = orders.size(order) - size;
        levels.change(side, price, -size, left == 0 ? -1 : 0);
        if (left == 0) {
            orders.remove(order);
        } else {
            orders.set(order, side, price, left);
        }
    }

    private int decode(Bound code, Row event) {
        registers.reset();
        return (int) code.evaluator().evaluate(event, registers);
    }

    private static long read(Cell cell, Row event, long ifNull) {
        return cell.isNull(event) ? ifNull : Words.get(event, cell.offset());
    }

    private static byte[] ascii(String text) {
        return text.getBytes(StandardCharsets.US_ASCII);
    }

    private BookSpec spec() {
        return CONSTANT != null ? CONSTANT : spec;
    }
}
