package dev.tailrace.operators.internal.expr;

import java.util.List;
import java.util.function.BinaryOperator;

/** Joins lists in pairs, since the JIT inlines only so deep and a stack is only so large. */
public final class Trees {
    private Trees() {}

    /** Keeps the order of the items, of which there is at least one. */
    public static <T> T balanced(List<T> items, BinaryOperator<T> pair) {
        if (items.size() == 1) {
            return items.get(0);
        }
        int middle = items.size() / 2;
        return pair.apply(
                balanced(items.subList(0, middle), pair), balanced(items.subList(middle, items.size()), pair));
    }
}
