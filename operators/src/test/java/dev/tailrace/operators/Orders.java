package dev.tailrace.operators;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** The same values in the orders that trouble sketches. */
final class Orders {
    private Orders() {}

    /** As given, rising, falling, and from both ends inwards by turns. */
    static <T> List<List<T>> of(List<T> values, Comparator<? super T> order) {
        List<T> rising = values.stream().sorted(order).toList();
        int last = rising.size() - 1;
        return List.of(
                values,
                rising,
                IntStream.rangeClosed(0, last)
                        .mapToObj(i -> rising.get(last - i))
                        .toList(),
                IntStream.rangeClosed(0, last)
                        .mapToObj(i -> rising.get(i % 2 == 0 ? i / 2 : last - i / 2))
                        .toList());
    }
}
