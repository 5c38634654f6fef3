package dev.tailrace.cli.stored;

import static java.time.Duration.ofSeconds;

import dev.tailrace.core.row.Int64Field;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.ListState;
import dev.tailrace.operators.MapState;
import dev.tailrace.operators.Processor;
import dev.tailrace.operators.ProcessorContext;
import dev.tailrace.operators.ValueState;

/** Processors with every kind of state and timer, by arrival and in event-time order. */
final class ProcessorSteps {
    private static final Schema TOTAL = Schema.builder().int64("total").build();
    private static final Int64Field SUM = TOTAL.int64Field("total");
    private static final Schema VENUE = Schema.builder().int32("venue").build();
    private static final Schema REPORT =
            Schema.builder().int64("time").string("state").build();
    private static final Int64Field QTY = Market.TRADE.int64Field("qty");

    private final ValueState total;
    private final ListState recent;
    private final MapState byVenue;

    private ProcessorSteps(Processor processor) {
        total = processor.value("total", TOTAL);
        recent = processor.list("recent", Market.TRADE);
        byVenue = processor.map("by venue", VENUE, TOTAL);
    }

    static void declare(StoredJob job) {
        add(job, "arrival", job.pipeline.processor("by arrival", REPORT));
        add(
                job,
                "ordered",
                job.pipeline.processor("in order", REPORT).inEventTimeOrder().timeToLive(ofSeconds(1)));
    }

    private static void add(StoredJob job, String output, Processor processor) {
        ProcessorSteps state = new ProcessorSteps(processor);
        processor
                .on(job.market.trades.groupBy("symbol"), state::onTrade)
                .on(
                        job.market.quotes.groupBy("symbol"),
                        (quote, ctx) -> ctx.edit(state.total).add(SUM, 1_000))
                .onTimer(state::report)
                .onProcessingTimer(state::report);
        job.output(output, processor.stream());
    }

    private void onTrade(Row trade, ProcessorContext ctx) {
        ctx.edit(total).add(SUM, trade.get(QTY));
        ctx.append(recent, trade);
        if (ctx.size(recent) > 6) {
            ctx.removeFirst(recent);
        }
        Row venue = ctx.newKey(byVenue).setObject("venue", trade.getObject("venue"));
        if (trade.get(QTY) == 1) {
            ctx.remove(byVenue, venue);
        } else {
            ctx.edit(byVenue, venue).add(SUM, trade.get(QTY));
        }
        ctx.setEventTimer(ctx.eventTime() + 600_000_000);
        ctx.setProcessingTimer(ctx.processingTime() + 800_000_000);
    }

    private void report(ProcessorContext ctx) {
        StringBuilder text =
                new StringBuilder(Results.text(ctx.key()) + " " + ctx.get(total).get(SUM));
        for (int i = 0; i < ctx.size(recent); i++) {
            text.append(' ').append(ctx.get(recent, i).getObject("note"));
        }
        for (Row venue = ctx.firstKey(byVenue); venue != null; venue = ctx.nextKey(byVenue)) {
            text.append(' ')
                    .append(venue.getObject("venue"))
                    .append('=')
                    .append(ctx.get(byVenue, venue).get(SUM));
        }
        ctx.emit(ctx.newRow().setObject("time", ctx.timerTime()).setObject("state", text.toString()));
    }
}
