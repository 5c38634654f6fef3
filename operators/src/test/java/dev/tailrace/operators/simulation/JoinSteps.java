package dev.tailrace.operators.simulation;

import static dev.tailrace.operators.Expressions.coalesce;
import static dev.tailrace.operators.Expressions.col;
import static dev.tailrace.operators.Expressions.when;
import static dev.tailrace.operators.simulation.Fact.SECOND;
import static java.time.Duration.ofNanos;

import dev.tailrace.operators.AsOfJoin;
import dev.tailrace.operators.Expression;
import dev.tailrace.operators.Join;
import dev.tailrace.operators.RowStream;
import dev.tailrace.operators.Windows;
import dev.tailrace.operators.simulation.Batch.Sides;
import java.util.List;
import java.util.Random;
import java.util.function.BiPredicate;
import java.util.function.Function;

/** The joins among the {@link Steps}. A result adds up the prices and quantities of its two sides. */
final class JoinSteps {
    private final Scenario scenario;
    private final Random random;

    JoinSteps(Scenario scenario, Random random) {
        this.scenario = scenario;
        this.random = random;
    }

    Modelled interval(Modelled left, Modelled right) {
        long lower = scenario.seconds(4) - 3 * SECOND;
        long upper = lower + scenario.seconds(3) - SECOND;
        Sides sides = oneOf(Sides.values());
        RowStream joined = join(left, right, sides, Join.interval(ofNanos(lower), ofNanos(upper), "symbol"));
        return new Modelled(
                pairs(joined, sides, laterTime(sides)),
                timedJoin(left, right, joined, sides, (l, r) -> r.ts() >= l.ts() + lower && r.ts() <= l.ts() + upper));
    }

    Modelled window(Modelled left, Modelled right) {
        long size = scenario.seconds(4);
        Sides sides = oneOf(Sides.INNER, Sides.LEFT, Sides.FULL);
        RowStream joined = join(left, right, sides, Join.window(Windows.tumbling(ofNanos(size)), "symbol"));
        return new Modelled(
                pairs(joined, sides, Fact.LAST_INSTANT),
                timedJoin(left, right, joined, sides, (l, r) -> Batch.floor(l.ts(), size) == Batch.floor(r.ts(), size))
                        .andThen(facts -> Batch.windows(facts, Batch.sliding(size, size), group -> group)));
    }

    Modelled asOf(Modelled left, Modelled right) {
        AsOfJoin exact = Join.asOf("symbol");
        RowStream joined = join(left, right, Sides.LEFT, random.nextInt(3) == 0 ? exact.retracting() : exact);
        Modelled l = scenario.onTime(left, joined.lateRows());
        Modelled r = scenario.onTime(right, joined.lateRightRows());
        return new Modelled(pairs(joined, Sides.LEFT, col("ts")), late -> Batch.asOf(l.facts(late), r.facts(late)));
    }

    Modelled byKey(Modelled left, Modelled right) {
        Sides sides = oneOf(Sides.values());
        RowStream joined = join(
                left,
                right,
                sides,
                Join.on("symbol").where(col("qty").mod(4).eq(col("r_qty").mod(4))));
        return new Modelled(
                pairs(joined, sides, laterTime(sides)),
                late -> Batch.join(left.facts(late), right.facts(late), sides, (l, r) -> l.qty() % 4 == r.qty() % 4),
                false);
    }

    private Function<Modelled.Late, List<Fact>> timedJoin(
            Modelled left, Modelled right, RowStream joined, Sides sides, BiPredicate<Fact, Fact> condition) {
        Modelled l = scenario.onTime(left, joined.lateRows());
        Modelled r = scenario.onTime(right, joined.lateRightRows());
        return late -> Batch.join(l.facts(late), r.facts(late), sides, condition);
    }

    private RowStream join(Modelled left, Modelled right, Sides sides, Join how) {
        Join prefixed = how.prefix("r_");
        return scenario.named(
                switch (sides) {
                    case INNER -> left.stream().join(right.stream(), prefixed);
                    case LEFT -> left.stream().leftJoin(right.stream(), prefixed);
                    case FULL -> left.stream().fullJoin(right.stream(), prefixed);
                    case ANTI -> left.stream().antiJoin(right.stream(), prefixed);
                });
    }

    private static RowStream pairs(RowStream joined, Sides sides, Expression time) {
        return joined.select(sides == Sides.ANTI ? Fact.columns(time) : Fact.columns(time, both("price"), both("qty")));
    }

    private static Expression both(String column) {
        return col(column).orElse(0).plus(col("r_" + column).orElse(0));
    }

    private static Expression laterTime(Sides sides) {
        return sides == Sides.ANTI
                ? col("ts")
                : when(col("r_ts").gt(col("ts"))).then(col("r_ts")).otherwise(coalesce(col("ts"), col("r_ts")));
    }

    private Sides oneOf(Sides... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
