package dev.tailrace.operators.internal.expr;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * How an operation is written in plans and errors.
 *
 * @param writer makes the text from those of the operands
 * @param infix whether the text needs brackets inside another infix operation
 */
public record Notation(Function<List<String>, String> writer, boolean infix) {
    public static Notation word(String text) {
        return new Notation(operands -> text, false);
    }

    public static Notation infix(String symbol) {
        return new Notation(operands -> String.join(" " + symbol + " ", operands), true);
    }

    public static Notation postfix(String words) {
        return new Notation(operands -> operands.get(0) + " " + words, true);
    }

    /** The operands and then any fixed settings, as the arguments of a function. */
    public static Notation function(String name, Object... settings) {
        List<String> fixed = Arrays.stream(settings).map(Object::toString).toList();
        return new Notation(
                operands -> Stream.concat(operands.stream(), fixed.stream())
                        .collect(Collectors.joining(", ", name + "(", ")")),
                false);
    }
}
