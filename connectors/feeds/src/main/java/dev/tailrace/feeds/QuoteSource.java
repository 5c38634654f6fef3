package dev.tailrace.feeds;

import dev.tailrace.core.io.SourceContext;
import dev.tailrace.core.row.DecimalField;
import dev.tailrace.core.row.Schema;
import dev.tailrace.core.row.StringField;
import dev.tailrace.core.row.TimestampField;
import dev.tailrace.feeds.MarketModel.Draw;

/** One quote in each step, a cent or two either side of the mid. */
final class QuoteSource extends MarketSource {
    static final Schema SCHEMA = Schema.builder()
            .timestamp("ts")
            .string("symbol")
            .decimal("bid", 2)
            .decimal("ask", 2)
            .build();
    private static final TimestampField TS = SCHEMA.timestampField("ts");
    private static final StringField SYMBOL = SCHEMA.stringField("symbol");
    private static final DecimalField BID = SCHEMA.decimalField("bid");
    private static final DecimalField ASK = SCHEMA.decimalField("ask");

    QuoteSource(MarketModel model, Pace pace) {
        super(model, pace, SCHEMA, 0);
    }

    @Override
    void deliver(long step, SourceContext context) {
        int symbol = model.pickSymbol(Draw.QUOTE_SYMBOL, step);
        long mid = model.mid(symbol, step);
        long half = 1 + model.below(2, Draw.QUOTE_SPREAD, step);
        context.emit(context.newRow()
                .set(TS, time(step))
                .set(SYMBOL, model.symbol(symbol))
                .set(BID, mid - half, 2)
                .set(ASK, mid + half, 2));
    }
}
