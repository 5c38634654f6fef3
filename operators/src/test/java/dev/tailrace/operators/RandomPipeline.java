package dev.tailrace.operators;

import static dev.tailrace.operators.Aggregates.count;
import static dev.tailrace.operators.Aggregates.first;
import static dev.tailrace.operators.Aggregates.last;
import static dev.tailrace.operators.Aggregates.max;
import static dev.tailrace.operators.Aggregates.min;
import static dev.tailrace.operators.Aggregates.sum;
import static dev.tailrace.operators.Expressions.col;
import static dev.tailrace.operators.Expressions.processingTime;
import static java.time.Duration.ofSeconds;

import dev.tailrace.core.io.OutputMode;
import dev.tailrace.core.io.Sink;
import dev.tailrace.core.io.SinkContext;
import dev.tailrace.core.job.EventTime;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.row.Row;
import dev.tailrace.operators.Trades.Trade;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;

/** A seeded graph with fan-out, unions, cascaded windows, side outputs and cuts, and seeded input for it. */
final class RandomPipeline {
    final Pipeline pipeline = Pipeline.named("random");
    final Map<String, List<Trade>> inputs = new LinkedHashMap<>();

    private final Random random;
    /** Append-only streams of trades, any of which a later step may use. */
    private final List<RowStream> streams = new ArrayList<>();

    private final List<String> outputs = new ArrayList<>();
    private int steps;

    /** With {@code ticks} it may read processing time, which is repeatable only in a backtest. */
    RandomPipeline(long seed, int inputCount, int rows, boolean ticks) {
        random = new Random(seed);
        for (int i = 0; i < inputCount; i++) {
            inputs.put("in" + i, Trades.random(random, random.nextInt(rows)));
            streams.add(
                    pipeline.input("in" + i, Trades.SCHEMA, EventTime.of("ts").delay(ofSeconds(random.nextInt(5)))));
        }
        for (int i = 2 + random.nextInt(7); i > 0; i--) {
            addStep(ticks);
        }
        output(streams.get(streams.size() - 1));
        output(any());
    }

    /** Binds every output, and returns what each will have seen: rows with their numbers and times, and ends of changes. */
    Map<String, List<String>> record(JobOptions.Builder options) {
        Map<String, List<String>> seen = new TreeMap<>();
        for (String output : outputs) {
            List<String> events = new ArrayList<>();
            seen.put(output, events);
            options.sink(output, new Sink() {
                @Override
                public OutputMode mode() {
                    return OutputMode.RETRACT;
                }

                @Override
                public void write(Row row, SinkContext context) {
                    events.add(context.sequence() + " " + row + " " + context.eventTime() + " " + context.watermark());
                }

                @Override
                public void endOfChange(SinkContext context) {
                    events.add("end of change");
                }
            });
        }
        return seen;
    }

    List<String> outputs() {
        return outputs;
    }

    JobOptions.Builder bindSources(JobOptions.Builder options, boolean blocking) {
        inputs.forEach((name, trades) -> options.source(name, Trades.source(trades, blocking)));
        return options;
    }

    private void addStep(boolean ticks) {
        RowStream input = any();
        switch (random.nextInt(11)) {
            case 0 -> streams.add(input.where(col("qty").mod(3).ne(0)));
            case 1 -> streams.add(input.union(any()));
            case 2 -> streams.add(input.onNewThread());
            case 3 -> streams.add(input.flatMap(Trades.SCHEMA, RandomPipeline::repeat));
            case 4 -> {
                RowStream totals =
                        input.groupBy("symbol").aggregate(sum("qty").as("qty")).named("step" + steps++);
                output(totals.where(col("qty").mod(3).ne(0)).union(totals));
            }
            case 5 ->
                streams.add(input.select(
                        ticks ? processingTime().as("ts") : col("ts"), col("symbol"), col("price"), col("qty")));
            case 6, 7 -> output(revised(input, ticks));
            default -> addWindow(input, ticks);
        }
    }

    /** Updates that pass through several keyed steps. */
    private RowStream revised(RowStream input, boolean ticks) {
        RowStream rows = random.nextBoolean()
                ? input.upsertBy("qty").retain(ofSeconds(20)).named("step" + steps++)
                : input.groupBy("symbol")
                        .window(triggered(Windows.sessions(ofSeconds(2)), ticks))
                        .aggregate(max("price").as("price"), sum("qty").as("qty"))
                        .named("step" + steps++);
        RowStream totals = rows.groupBy("symbol")
                .window(triggered(grid(), ticks))
                .aggregate(min("price").as("price"), count().as("rows"))
                .named("step" + steps++);
        return totals.groupBy("rows").aggregate(max("price"), last("symbol")).named("step" + steps++);
    }

    private Windows grid() {
        Duration step = ofSeconds(1 + random.nextInt(3));
        return switch (random.nextInt(4)) {
            case 0 -> Windows.sliding(ofSeconds(1 + random.nextInt(6)), step);
            case 1 -> Windows.cumulating(step.multipliedBy(3), step).staggered();
            default -> Windows.tumbling(step.multipliedBy(2));
        };
    }

    private Windows triggered(Windows windows, boolean ticks) {
        Firing pace = ticks && random.nextBoolean() ? Firing.after(ofSeconds(1)) : Firing.everyRows(2);
        return windows.allowLateness(ofSeconds(random.nextInt(4)))
                .trigger(random.nextBoolean() ? Trigger.atWatermark().early(pace) : Trigger.atWatermark());
    }

    private void addWindow(RowStream input, boolean ticks) {
        Windows windows = switch (random.nextInt(6)) {
            case 0 -> Windows.count(3);
            case 1 -> Windows.sessions(ofSeconds(2)).accumulation(Accumulation.ACCUMULATING);
            case 2 -> triggered(grid(), ticks).accumulation(Accumulation.ACCUMULATING);
            default -> grid().accumulation(Accumulation.ACCUMULATING);
        };
        boolean bySymbol = random.nextBoolean();
        RowStream bars = input.groupBy(bySymbol ? "symbol" : "qty")
                .window(windows)
                .aggregate(
                        last("price").as("price"),
                        bySymbol ? sum("qty").as("qty") : first("symbol").as("symbol"))
                .named("step" + steps++);
        streams.add(bars.lateRows());
        RowStream ordered = random.nextInt(4) == 0 ? bars.orderTiesBy("price") : bars;
        streams.add(ordered.select(col("window_start").as("ts"), col("symbol"), col("price"), col("qty")));
    }

    /** Now and then one row gives more than any ring here holds. */
    private static void repeat(Row row, Emitter out) {
        for (long i = row.get(Trades.QTY) == 42 ? 40 : row.get(Trades.QTY) % 3; i > 0; i--) {
            out.emit(out.newRow()
                    .set(Trades.TS, row, Trades.TS)
                    .set(Trades.SYMBOL, row.get(Trades.SYMBOL))
                    .set(Trades.PRICE, row, Trades.PRICE)
                    .set(Trades.QTY, i));
        }
    }

    private RowStream any() {
        return streams.get(random.nextBoolean() ? streams.size() - 1 : random.nextInt(streams.size()));
    }

    private void output(RowStream stream) {
        outputs.add("out" + outputs.size());
        stream.output(outputs.get(outputs.size() - 1));
    }
}
