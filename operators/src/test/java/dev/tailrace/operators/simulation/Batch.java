package dev.tailrace.operators.simulation;

import static java.util.Comparator.comparingLong;
import static java.util.stream.Collectors.groupingBy;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.stream.LongStream;

/** What each step should give, computed over whole lists with nothing of the engine: no watermark, state or order of arrival. */
final class Batch {
    static final Comparator<Fact> BEST_FIRST =
            comparingLong(Fact::price).reversed().thenComparingLong(Fact::qty).thenComparingLong(Fact::ts);

    enum Sides {
        INNER,
        LEFT,
        FULL,
        ANTI
    }

    private Batch() {}

    /** The latest time, the highest price and the total quantity. */
    static Fact summary(List<Fact> group) {
        return new Fact(
                group.stream().mapToLong(Fact::ts).max().orElseThrow(),
                group.get(0).symbol(),
                group.stream().mapToLong(Fact::price).max().orElseThrow(),
                group.stream().mapToLong(Fact::qty).sum());
    }

    static Collection<List<Fact>> groups(List<Fact> facts, Function<Fact, Object> key) {
        return facts.stream().collect(groupingBy(key)).values();
    }

    /** The ends of the windows of this size and slide that hold a time. */
    static LongFunction<LongStream> sliding(long size, long slide) {
        return time -> LongStream.iterate(floor(time, slide) + size, end -> end > time, end -> end - slide);
    }

    static LongFunction<LongStream> cumulating(long size, long step) {
        return time ->
                LongStream.iterate(floor(time, step) + step, end -> end <= floor(time, size) + size, end -> end + step);
    }

    /** Gives each symbol's rows in each window to a function, and its results the window's last instant. */
    static List<Fact> windows(
            List<Fact> facts, LongFunction<LongStream> ends, Function<List<Fact>, List<Fact>> results) {
        Map<Long, List<Fact>> windows = new HashMap<>();
        for (Fact fact : facts) {
            ends.apply(fact.ts())
                    .forEach(end ->
                            windows.computeIfAbsent(end, e -> new ArrayList<>()).add(fact));
        }
        List<Fact> all = new ArrayList<>();
        windows.forEach((end, rows) -> groups(rows, Fact::symbol)
                .forEach(group -> results.apply(group).forEach(result -> all.add(result.at(end - 1)))));
        return all;
    }

    static List<Fact> sessions(List<Fact> facts, long gap) {
        List<Fact> all = new ArrayList<>();
        for (List<Fact> group : groups(facts, Fact::symbol)) {
            List<Fact> sorted = group.stream().sorted(comparingLong(Fact::ts)).toList();
            for (int first = 0, i = 0; i < sorted.size(); i++) {
                long end = sorted.get(i).ts() + gap;
                if (i + 1 == sorted.size() || sorted.get(i + 1).ts() >= end) {
                    all.add(summary(sorted.subList(first, i + 1)).at(end - 1));
                    first = i + 1;
                }
            }
        }
        return all;
    }

    /** Joins by symbol and a condition. */
    static List<Fact> join(List<Fact> left, List<Fact> right, Sides sides, BiPredicate<Fact, Fact> condition) {
        BiPredicate<Fact, Fact> matches = (l, r) -> l.symbol().equals(r.symbol()) && condition.test(l, r);
        List<Fact> all = new ArrayList<>();
        for (Fact l : left) {
            List<Fact> partners = right.stream().filter(r -> matches.test(l, r)).toList();
            if (sides != Sides.ANTI) {
                partners.forEach(r -> all.add(pair(l, r).at(Math.max(l.ts(), r.ts()))));
            }
            if (sides != Sides.INNER && partners.isEmpty()) {
                all.add(l);
            }
        }
        if (sides == Sides.FULL) {
            right.stream()
                    .filter(r -> left.stream().noneMatch(l -> matches.test(l, r)))
                    .forEach(all::add);
        }
        return all;
    }

    static List<Fact> asOf(List<Fact> left, List<Fact> right) {
        return left.stream()
                .map(l -> between(right, l.symbol(), Long.MIN_VALUE, l.ts()).stream()
                        .max(comparingLong(Fact::ts))
                        .map(r -> pair(l, r))
                        .orElse(l))
                .toList();
    }

    static List<Fact> rolling(List<Fact> facts, long range) {
        return facts.stream()
                .map(fact -> summary(between(facts, fact.symbol(), fact.ts() - range, fact.ts())))
                .toList();
    }

    /** Some time after each row, how many rows its symbol has had. Rows of one symbol and time share a result. */
    static List<Fact> reminders(List<Fact> facts, long after) {
        return facts.stream()
                .map(fact -> new Fact(
                        fact.ts() + after,
                        fact.symbol(),
                        0,
                        between(facts, fact.symbol(), Long.MIN_VALUE, fact.ts() + after)
                                .size()))
                .distinct()
                .toList();
    }

    static List<Fact> best(List<Fact> group, int count) {
        return group.stream().sorted(BEST_FIRST).limit(count).toList();
    }

    static List<Fact> onePerSymbol(List<Fact> facts, BinaryOperator<Fact> choice) {
        return groups(facts, Fact::symbol).stream()
                .map(group -> group.stream().reduce(choice).orElseThrow())
                .toList();
    }

    static long floor(long time, long step) {
        return Math.floorDiv(time, step) * step;
    }

    private static Fact pair(Fact left, Fact right) {
        return new Fact(left.ts(), left.symbol(), left.price() + right.price(), left.qty() + right.qty());
    }

    private static List<Fact> between(List<Fact> facts, String symbol, long from, long to) {
        return facts.stream()
                .filter(fact -> fact.symbol().equals(symbol) && fact.ts() >= from && fact.ts() <= to)
                .toList();
    }
}
