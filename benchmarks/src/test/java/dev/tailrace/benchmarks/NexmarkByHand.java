package dev.tailrace.benchmarks;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.tailrace.benchmarks.NexmarkEvent.Kind;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The final table of each NEXMark query, from lists of events and plain Java. Times are epoch milliseconds. */
final class NexmarkByHand {
    private static final long WINDOW = 10_000;
    private static final long HOP = 2_000;

    private record Sale(NexmarkEvent auction, long price) {}

    final List<NexmarkEvent> people;
    final List<NexmarkEvent> auctions;
    final List<NexmarkEvent> bids;
    private final List<String> texts;

    NexmarkByHand(int events) {
        NexmarkGenerator generator = new NexmarkGenerator();
        Map<Kind, List<NexmarkEvent>> byKind = LongStream.range(0, events)
                .mapToObj(number -> generator.fill(number, new NexmarkEvent()))
                .collect(groupingBy(event -> event.kind));
        people = byKind.get(Kind.PERSON);
        auctions = byKind.get(Kind.AUCTION);
        bids = byKind.get(Kind.BID);
        texts = generator.texts.all();
    }

    Stream<List<?>> answer(NexmarkQuery query) {
        return switch (query) {
            case Q0 -> bids.stream().map(b -> List.of(b.auction, b.person, b.price, b.time, texts.get(b.extra)));
            case Q1 ->
                bids.stream()
                        .map(b -> List.of(
                                b.auction, b.person, BigDecimal.valueOf(908 * b.price, 3), b.time, texts.get(b.extra)));
            case Q2 -> bids.stream().filter(b -> b.auction % 123 == 0).map(b -> List.of(b.auction, b.price));
            case Q3 -> localSellers();
            case Q4 -> meanPrices(sale -> sale.auction.category, Long.MAX_VALUE);
            case Q5 -> hotAuctions();
            case Q6 -> meanPrices(sale -> sale.auction.person, 10);
            case Q7 -> highestBids();
            case Q8 -> newSellers();
            case Q11 -> sessions();
            case Q12 -> throw new IllegalArgumentException("Its windows depend on the clock.");
        };
    }

    private Stream<List<?>> localSellers() {
        Map<Long, List<NexmarkEvent>> bySeller =
                auctions.stream().filter(a -> a.category == 10).collect(groupingBy(a -> a.person));
        return people.stream()
                .filter(p -> Set.of("OR", "ID", "CA").contains(texts.get(p.state)))
                .flatMap(p -> bySeller.getOrDefault(p.person, List.of()).stream()
                        .map(a -> List.of(texts.get(p.name), texts.get(p.city), texts.get(p.state), a.auction)));
    }

    private Stream<List<?>> meanPrices(Function<Sale, Long> key, long latest) {
        Map<Long, List<NexmarkEvent>> byAuction = bids.stream().collect(groupingBy(b -> b.auction));
        List<Sale> sales = new ArrayList<>();
        for (NexmarkEvent a : auctions) {
            byAuction.getOrDefault(a.auction, List.of()).stream()
                    .filter(b -> b.time >= a.time && b.time <= a.expires)
                    .mapToLong(b -> b.price)
                    .max()
                    .ifPresent(price -> sales.add(new Sale(a, price)));
        }
        sales.sort(Comparator.<Sale>comparingLong(sale -> -sale.auction.expires)
                .thenComparingLong(sale -> -sale.auction.auction));
        return sales.stream().collect(groupingBy(key)).entrySet().stream().map(group -> {
            long total = group.getValue().stream()
                    .limit(latest)
                    .mapToLong(Sale::price)
                    .sum();
            return List.of(
                    group.getKey(), total / Math.min(latest, group.getValue().size()));
        });
    }

    private Stream<List<?>> hotAuctions() {
        Map<Long, Map<Long, Long>> counts = new HashMap<>();
        for (NexmarkEvent b : bids) {
            for (long start = b.time - b.time % HOP; start + WINDOW > b.time; start -= HOP) {
                counts.computeIfAbsent(start, window -> new HashMap<>()).merge(b.auction, 1L, Long::sum);
            }
        }
        return counts.values().stream().flatMap(window -> {
            long most = Collections.max(window.values());
            return window.entrySet().stream()
                    .filter(each -> each.getValue() == most)
                    .map(each -> List.of(each.getKey(), most));
        });
    }

    private Stream<List<?>> highestBids() {
        Map<Long, Long> highs = new HashMap<>();
        bids.forEach(b -> highs.merge(b.time / WINDOW, b.price, Math::max));
        return bids.stream()
                .filter(b -> b.price == highs.get(b.time / WINDOW))
                .map(b -> List.of(b.auction, b.price, b.person, b.time, texts.get(b.extra)));
    }

    private Stream<List<?>> newSellers() {
        Map<List<Long>, Long> opened =
                auctions.stream().collect(groupingBy(a -> List.of(a.person, a.time / WINDOW), counting()));
        return people.stream()
                .filter(p -> opened.containsKey(List.of(p.person, p.time / WINDOW)))
                .map(p -> List.of(p.person, texts.get(p.name), p.time - p.time % WINDOW));
    }

    private Stream<List<?>> sessions() {
        List<List<?>> sessions = new ArrayList<>();
        bids.stream().collect(groupingBy(b -> b.person)).forEach((bidder, own) -> {
            int first = 0;
            for (int i = 0; i < own.size(); i++) {
                long end = own.get(i).time + WINDOW;
                if (i + 1 == own.size() || own.get(i + 1).time >= end) {
                    sessions.add(List.of(bidder, i + 1L - first, own.get(first).time, end));
                    first = i + 1;
                }
            }
        });
        return sessions.stream();
    }
}
