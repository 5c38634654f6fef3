package dev.tailrace.cli.stored;

import static dev.tailrace.operators.Aggregates.avg;
import static dev.tailrace.operators.Aggregates.count;
import static dev.tailrace.operators.Aggregates.countDistinct;
import static dev.tailrace.operators.Aggregates.first;
import static dev.tailrace.operators.Aggregates.last;
import static dev.tailrace.operators.Aggregates.max;
import static dev.tailrace.operators.Aggregates.min;
import static dev.tailrace.operators.Aggregates.stddevPop;
import static dev.tailrace.operators.Aggregates.sum;
import static dev.tailrace.operators.Aggregates.variance;
import static dev.tailrace.operators.Aggregates.vwap;
import static dev.tailrace.operators.Expressions.col;
import static java.time.Duration.ofSeconds;

import dev.tailrace.core.row.Int64Field;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;
import dev.tailrace.core.row.StringField;
import dev.tailrace.operators.Aggregate;
import dev.tailrace.operators.Approximate;
import dev.tailrace.operators.RowStream;
import dev.tailrace.operators.UserAggregate;
import dev.tailrace.operators.Windows;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Every aggregate, on every form of value, as it is kept for append-only input, for updating input and for merging. */
final class AggregateSteps {
    private static final Schema NUMBER = Schema.builder().int64("n").build();
    private static final Int64Field N = NUMBER.int64Field("n");

    private AggregateSteps() {}

    static void declare(StoredJob job) {
        RowStream trades = job.market.trades;
        job.output("running", trades.groupBy("symbol").aggregate(named("a", forAnyInput())));
        job.output("updating", job.market.orders.groupBy("symbol").aggregate(named("b", forAnyInput())));
        job.output(
                "merging",
                trades.groupBy("symbol")
                        .window(Windows.sliding(ofSeconds(4), ofSeconds(1)))
                        .aggregate(named("c", forAnyInput())));
        job.output(
                "untimed",
                job.market.events.groupBy("symbol", "buy").aggregateChanges(first("id"), last("price"), max("qty")));

        // A sketch changes form as it fills, so these are given many values, and then few.
        RowStream many = trades.flatMap(NUMBER, (trade, out) -> {
            long id = (Long) trade.getObject("id");
            for (long i = 0; i < 40; i++) {
                out.emit(out.newRow().set(N, i % 4 == 0 ? i : (id * 40 + i) * (id + i)));
            }
        });
        job.output(
                "full-sketches",
                many.groupBy()
                        .window(Windows.cumulating(ofSeconds(30), ofSeconds(10)))
                        .aggregate(sketches("d", "n")));
        job.output(
                "small-sketches",
                trades.groupBy("symbol").window(Windows.global()).aggregate(sketches("e", "qty")));
        job.output(
                "text-sketches",
                trades.groupBy("buy")
                        .window(Windows.global())
                        .aggregate(
                                Approximate.countDistinct("note").as("notes"),
                                Approximate.top("note", 2).value(1).as("top_note"),
                                Approximate.top("wide", 2).value(1).as("top_wide")));
    }

    private static List<Aggregate> forAnyInput() {
        List<Aggregate> all = new ArrayList<>(List.of(
                count(),
                count("note"),
                sum("qty").filter(col("buy")),
                sum("qty").distinct(),
                userAggregate().of("qty")));
        for (String number : List.of("qty", "price", "wide", "x")) {
            all.addAll(List.of(sum(number), avg(number), variance(number), vwap(number, "qty")));
            all.add(Approximate.quantile(number, 0.5));
        }
        all.add(stddevPop("price"));
        for (String value : List.of("price", "wide", "x", "note")) {
            all.addAll(List.of(min(value), max(value), first(value), last(value), countDistinct(value)));
        }
        return all;
    }

    private static Aggregate[] sketches(String prefix, String column) {
        List<Aggregate> all = new ArrayList<>(List.of(
                Approximate.countDistinct(column),
                Approximate.countDistinct(col(column), 0.1),
                Approximate.quantile(column, 0.9)));
        all.addAll(List.of(Approximate.top(col(column), 2, 0.01).columns()));
        all.addAll(List.of(Approximate.kMeans(2, column).columns()));
        return named(prefix, all);
    }

    /** The total again as text, which gives the accumulator a tail. */
    private static UserAggregate userAggregate() {
        Schema state = Schema.builder().int64("total").string("text").build();
        StringField text = state.stringField("text");
        return UserAggregate.builder("squares", NUMBER, state, NUMBER)
                .add((sum, row) -> add(sum, row.get(N) * row.get(N)))
                .retract((sum, row) -> add(sum, -row.get(N) * row.get(N)))
                .merge((sum, other) -> add(sum, Long.parseLong(other.getString(text))))
                .result((sum, out) -> out.set(N, Long.parseLong(sum.getString(text))))
                .build();
    }

    private static void add(RowBuilder sum, long amount) {
        long total = (Long) sum.getObject("total") + amount;
        sum.setObject("total", total).setObject("text", "+0000000000" + total);
    }

    private static Aggregate[] named(String prefix, List<Aggregate> aggregates) {
        return IntStream.range(0, aggregates.size())
                .mapToObj(i -> aggregates.get(i).as(prefix + i))
                .toArray(Aggregate[]::new);
    }
}
