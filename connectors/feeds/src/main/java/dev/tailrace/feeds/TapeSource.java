package dev.tailrace.feeds;

import dev.tailrace.core.io.SourceContext;
import dev.tailrace.core.row.DecimalField;
import dev.tailrace.core.row.Int64Field;
import dev.tailrace.core.row.StringField;
import dev.tailrace.core.row.TimestampField;
import dev.tailrace.feeds.MarketModel.Draw;

/** The market's trades, a few of which are printed late, corrected or cancelled. A trade's id is its step. */
final class TapeSource extends MarketSource {
    private static final Int64Field ID = SimulatedFeed.SCHEMA.int64Field("id");
    private static final TimestampField TS = SimulatedFeed.SCHEMA.timestampField("ts");
    private static final StringField SYMBOL = SimulatedFeed.SCHEMA.stringField("symbol");
    private static final DecimalField PRICE = SimulatedFeed.SCHEMA.decimalField("price");
    private static final Int64Field QTY = SimulatedFeed.SCHEMA.int64Field("qty");

    private static final long LATE_AFTER = 1_500;
    private static final long CORRECTED_AFTER = 2_000;
    private static final long CANCELLED_AFTER = 3_000;
    private static final long MISPRINT_CENTS = 50;

    private enum Fate {
        NO_TRADE,
        STANDS,
        LATE,
        CORRECTED,
        CANCELLED
    }

    TapeSource(MarketModel model, Pace pace) {
        super(model, pace, SimulatedFeed.SCHEMA, CANCELLED_AFTER);
    }

    @Override
    void deliver(long step, SourceContext context) {
        Fate fate = fate(step);
        if (fate != Fate.NO_TRADE && fate != Fate.LATE) {
            print(step, fate == Fate.CORRECTED ? MISPRINT_CENTS : 0, context);
        }
        if (fate(step - LATE_AFTER) == Fate.LATE) {
            print(step - LATE_AFTER, 0, context);
        }
        if (fate(step - CORRECTED_AFTER) == Fate.CORRECTED) {
            print(step - CORRECTED_AFTER, 0, context);
        }
        if (fate(step - CANCELLED_AFTER) == Fate.CANCELLED) {
            context.delete(context.newRow().set(ID, step - CANCELLED_AFTER));
        }
    }

    private Fate fate(long id) {
        if (!model.isOpen(id) || model.below(4, Draw.TRADE, id) != 0) {
            return Fate.NO_TRADE;
        }
        long draw = model.below(500, Draw.TRADE_FATE, id);
        return draw == 0 ? Fate.LATE : draw == 1 ? Fate.CORRECTED : draw == 2 ? Fate.CANCELLED : Fate.STANDS;
    }

    private void print(long id, long errorCents, SourceContext context) {
        int symbol = model.pickSymbol(Draw.TRADE_SYMBOL, id);
        long cents = model.mid(symbol, id) + model.below(3, Draw.TRADE_PRICE, id) - 1 + errorCents;
        context.emit(context.newRow()
                .set(ID, id)
                .set(TS, time(id))
                .set(SYMBOL, model.symbol(symbol))
                .set(PRICE, cents, 2)
                .set(QTY, model.qty(Draw.TRADE_QTY, id)));
    }
}
