package dev.tailrace.operators.simulation;

import static dev.tailrace.operators.Aggregates.count;
import static dev.tailrace.operators.Aggregates.max;
import static dev.tailrace.operators.Aggregates.min;
import static dev.tailrace.operators.Aggregates.sum;
import static dev.tailrace.operators.Expressions.col;
import static dev.tailrace.operators.simulation.Fact.SECOND;
import static java.time.Duration.ofNanos;

import dev.tailrace.core.row.Int64Field;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.Aggregate;
import dev.tailrace.operators.Firing;
import dev.tailrace.operators.GroupedStream;
import dev.tailrace.operators.Keep;
import dev.tailrace.operators.Processor;
import dev.tailrace.operators.Rolling;
import dev.tailrace.operators.RowStream;
import dev.tailrace.operators.TopN;
import dev.tailrace.operators.Trigger;
import dev.tailrace.operators.ValueState;
import dev.tailrace.operators.Windows;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Adds random steps to a scenario, each written twice: as operators, and as a {@link Batch}. */
final class Steps {
    private static final Aggregate[] TOTALS = {
        max("price").as("price"), sum("qty").as("qty")
    };
    private static final TopN BEST_TWO =
            TopN.of(2).descending("price").ascending("qty").ascending("ts");

    private final Scenario scenario;
    private final Random random;
    private final Set<Modelled> upserted = new HashSet<>();
    private final JoinSteps joins;

    Steps(Scenario scenario, Random random) {
        this.scenario = scenario;
        this.random = random;
        this.joins = new JoinSteps(scenario, random);
    }

    Modelled next() {
        return switch (random.nextInt(22)) {
            case 0 -> filter(any());
            case 1 -> repeat(timed());
            case 2 -> union(timed(), timed());
            case 3 -> cut(any());
            case 4, 5, 6 -> window(timed());
            case 7 -> scenario.script.orderly ? sessions(timed()) : window(timed());
            case 8 -> windowTop(timed());
            case 9, 10 -> joins.interval(timed(), timed());
            case 11 -> joins.window(timed(), timed());
            case 12 -> joins.asOf(timed(), input());
            case 13 -> rolling(timed());
            case 14 -> reminders(timed());
            case 15, 16 -> totals(any());
            case 17 -> regroup(any());
            case 18 -> top(any());
            case 19 -> latest(input());
            default -> joins.byKey(any(), any());
        };
    }

    private Modelled filter(Modelled in) {
        return in.then(
                in.stream().where(col("qty").mod(3).ne(0)),
                facts -> facts.stream().filter(fact -> fact.qty() % 3 != 0).toList());
    }

    /** Now and then one row gives more than a small ring holds. */
    private Modelled repeat(Modelled in) {
        Function<Fact, List<Fact>> copies =
                fact -> Collections.nCopies(fact.qty() == 42 ? 20 : (int) (fact.qty() % 3), fact);
        return in.then(
                in.stream().flatMap(Fact.SCHEMA, (row, out) -> {
                    for (Fact copy : copies.apply(Fact.READER.apply(row))) {
                        out.emit(copy.into(out.newRow()));
                    }
                }),
                facts -> facts.stream().map(copies).flatMap(List::stream).toList());
    }

    private Modelled union(Modelled a, Modelled b) {
        return new Modelled(
                a.stream().union(b.stream()),
                late -> Stream.concat(a.facts(late).stream(), b.facts(late).stream())
                        .toList());
    }

    private Modelled cut(Modelled in) {
        return in.then(in.stream().onNewThread(), facts -> facts);
    }

    /** A row can be late for some of its windows only, which a batch cannot tell, so an unruly script gets no overlap. */
    private Modelled window(Modelled in) {
        long step = scenario.seconds(3);
        long size = step * (1 + random.nextInt(3)) + SECOND;
        return switch (scenario.script.orderly ? random.nextInt(3) : 0) {
            case 0 -> window(in, Windows.tumbling(ofNanos(size)), Batch.sliding(size, size));
            case 1 -> window(in, Windows.sliding(ofNanos(size), ofNanos(step)), Batch.sliding(size, step));
            default ->
                window(in, Windows.cumulating(ofNanos(3 * step), ofNanos(step)), Batch.cumulating(3 * step, step));
        };
    }

    private Modelled window(Modelled in, Windows windows, LongFunction<LongStream> ends) {
        return aggregate(in, windows, facts -> Batch.windows(facts, ends, group -> List.of(Batch.summary(group))));
    }

    private Modelled sessions(Modelled in) {
        long gap = scenario.seconds(3);
        return aggregate(in, Windows.sessions(ofNanos(gap)), facts -> Batch.sessions(facts, gap));
    }

    /** However a window is triggered, its panes come to the same. */
    private Modelled aggregate(Modelled in, Windows windows, UnaryOperator<List<Fact>> batch) {
        Windows triggered = switch (random.nextInt(6)) {
            case 0 -> windows.trigger(Trigger.atWatermark().early(Firing.everyRows(2)));
            case 1 -> windows.trigger(Trigger.atWatermark().early(Firing.after(ofNanos(SECOND))));
            case 2 -> windows.allowLateness(ofNanos(scenario.seconds(3)));
            default -> windows;
        };
        RowStream bars = scenario.named(bySymbol(in).window(triggered).aggregate(TOTALS));
        return scenario.onTime(in, bars.lateRows()).then(bars.select(Fact.columns(Fact.LAST_INSTANT)), batch);
    }

    private Modelled windowTop(Modelled in) {
        long size = scenario.seconds(5);
        RowStream best = scenario.named(
                bySymbol(in).window(Windows.tumbling(ofNanos(size))).top(BEST_TWO));
        return scenario.onTime(in, best.lateRows())
                .then(
                        best.select(Fact.columns(Fact.LAST_INSTANT)),
                        facts -> Batch.windows(facts, Batch.sliding(size, size), group -> Batch.best(group, 2)));
    }

    private Modelled rolling(Modelled in) {
        long range = scenario.seconds(4);
        RowStream rolled = scenario.named(bySymbol(in)
                .rolling(
                        Rolling.range(ofNanos(range)),
                        max("price").as("high"),
                        sum("qty").as("volume")));
        return scenario.onTime(in, rolled.lateRows())
                .then(
                        rolled.select(Fact.columns(col("ts"), col("high"), col("volume"))),
                        facts -> Batch.rolling(facts, range));
    }

    private Modelled reminders(Modelled in) {
        long after = scenario.seconds(4);
        Schema tally = Schema.builder().int64("rows").build();
        Int64Field rows = tally.int64Field("rows");
        Processor processor =
                scenario.pipeline.processor(scenario.nextName(), Fact.SCHEMA).inEventTimeOrder();
        ValueState seen = processor.value("seen", tally);
        processor.on(bySymbol(in), (row, context) -> {
            context.edit(seen).add(rows, 1);
            context.setEventTimer(context.eventTime() + after);
        });
        processor.onTimer(context -> {
            String symbol = (String) context.key().getObject("symbol");
            context.emit(
                    new Fact(context.timerTime(), symbol, 0, context.get(seen).get(rows)).into(context.newRow()));
        });
        RowStream reminders = processor.stream();
        return scenario.onTime(in, reminders.lateRows()).then(reminders, facts -> Batch.reminders(facts, after));
    }

    private Modelled totals(Modelled in) {
        RowStream totals = scenario.named(bySymbol(in).aggregate(max("ts").as("ts"), TOTALS[0], TOTALS[1]));
        return in.then(
                totals.select(Fact.columns(col("ts"))),
                facts -> Batch.groups(facts, Fact::symbol).stream()
                        .map(Batch::summary)
                        .toList());
    }

    /** By another key, so that the halves of an update part ways. */
    private Modelled regroup(Modelled in) {
        RowStream groups = scenario.named(in.stream()
                .select(col("ts"), col("symbol"), col("qty").mod(3).as("price"))
                .groupBy("price")
                .aggregate(max("ts").as("ts"), min("symbol").as("symbol"), count().as("qty")));
        return in.then(
                groups.select(Fact.columns(col("ts"))),
                facts -> Batch.groups(facts, fact -> fact.qty() % 3).stream()
                        .map(group -> new Fact(
                                Batch.summary(group).ts(),
                                Collections.min(group.stream().map(Fact::symbol).toList()),
                                group.get(0).qty() % 3,
                                group.size()))
                        .toList());
    }

    private Modelled top(Modelled in) {
        return in.then(
                scenario.named(bySymbol(in).top(BEST_TWO)),
                facts -> Batch.groups(facts, Fact::symbol).stream()
                        .flatMap(group -> Batch.best(group, 2).stream())
                        .toList());
    }

    /** By arrival or by time. A symbol keeps to one lane, so its rows arrive in the script's order. */
    private Modelled latest(Modelled in) {
        if (upserted.add(in)) {
            return in.then(
                    scenario.named(in.stream().upsertBy("symbol").retainForever()),
                    facts -> Batch.onePerSymbol(facts, (earlier, later) -> later));
        }
        return in.then(
                scenario.named(bySymbol(in).deduplicate(Keep.last())),
                facts -> Batch.onePerSymbol(facts, (a, b) -> a.ts() > b.ts() ? a : b));
    }

    private static GroupedStream bySymbol(Modelled in) {
        return in.stream().groupBy("symbol");
    }

    private Modelled input() {
        return scenario.inputs.get(random.nextInt(scenario.inputs.size()));
    }

    private Modelled timed() {
        return scenario.pick(Modelled::timed);
    }

    private Modelled any() {
        return scenario.pick(each -> true);
    }
}
