package dev.tailrace.feeds;

import dev.tailrace.core.io.SourceContext;
import dev.tailrace.core.row.DecimalField;
import dev.tailrace.core.row.Int32Field;
import dev.tailrace.core.row.Int64Field;
import dev.tailrace.core.row.Schema;
import dev.tailrace.core.row.StringField;
import dev.tailrace.core.row.TimestampField;
import dev.tailrace.feeds.MarketModel.Draw;

/** One kind of event in the lives of the desk's orders. */
final class OrderSource extends MarketSource {
    static final Schema SCHEMA = Schema.builder()
            .timestamp("ts")
            .int64("order_id")
            .string("account")
            .string("symbol")
            .string("venue")
            .int32("side")
            .decimal("price", 2)
            .int64("qty")
            .build();
    private static final TimestampField TS = SCHEMA.timestampField("ts");
    private static final Int64Field ORDER_ID = SCHEMA.int64Field("order_id");
    private static final StringField ACCOUNT = SCHEMA.stringField("account");
    private static final StringField SYMBOL = SCHEMA.stringField("symbol");
    private static final StringField VENUE = SCHEMA.stringField("venue");
    private static final Int32Field SIDE = SCHEMA.int32Field("side");
    private static final DecimalField PRICE = SCHEMA.decimalField("price");
    private static final Int64Field QTY = SCHEMA.int64Field("qty");

    enum Event {
        ORDER,
        ACK,
        FILL,
        CANCEL
    }

    private final Event event;

    OrderSource(MarketModel model, Pace pace, Event event) {
        super(model, pace, SCHEMA, MarketModel.SLOW_ACK + MarketModel.RESTING);
        this.event = event;
    }

    @Override
    void deliver(long step, SourceContext context) {
        if (event != Event.ORDER) {
            followUp(MarketModel.SLOW_ACK, step, context);
            followUp(MarketModel.PROMPT_ACK, step, context);
        } else if (model.isOrder(step)) {
            emit(step, step, context);
        }
    }

    private void followUp(long ackDelay, long step, SourceContext context) {
        long order = step - ackDelay - (event == Event.ACK ? 0 : MarketModel.RESTING);
        if (model.isOrder(order)
                && model.ackDelay(order) == ackDelay
                && (event == Event.ACK || model.isFilled(order) == (event == Event.FILL))) {
            emit(order, step, context);
        }
    }

    private void emit(long order, long step, SourceContext context) {
        int symbol = model.pickSymbol(Draw.SYMBOL, order);
        int side = model.side(order);
        context.emit(context.newRow()
                .set(TS, time(step))
                .set(ORDER_ID, order)
                .set(ACCOUNT, model.account(order))
                .set(SYMBOL, model.symbol(symbol))
                .set(VENUE, model.venue(order))
                .set(SIDE, side)
                .set(PRICE, model.mid(symbol, order) - side, 2)
                .set(QTY, model.qty(Draw.QTY, order)));
    }
}
