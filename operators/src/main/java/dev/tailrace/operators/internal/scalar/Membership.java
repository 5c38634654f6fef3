package dev.tailrace.operators.internal.scalar;

import dev.tailrace.core.internal.words.Decimals;
import dev.tailrace.core.internal.words.Texts;
import dev.tailrace.core.internal.words.WordBuffer;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.DataType;
import dev.tailrace.operators.internal.expr.Bound;
import dev.tailrace.operators.internal.expr.Call;
import dev.tailrace.operators.internal.expr.Notation;
import dev.tailrace.operators.internal.expr.Term;
import dev.tailrace.operators.internal.expr.Types;
import dev.tailrace.operators.internal.math.Floats;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Looks a value up in a fixed list, by binary search. */
public final class Membership {
    private Membership() {}

    public static Term amongIntegers(Term value, long[] candidates) {
        long[] sorted = Arrays.stream(candidates).sorted().toArray();
        Notation notation = notation(Arrays.stream(candidates).mapToObj(Long::toString));
        return new Term(notation, call -> bindIntegers(call, sorted), List.of(value));
    }

    public static Term amongStrings(Term value, List<String> candidates) {
        WordBuffer home = Words.newBuffer();
        long[] sorted = candidates.stream()
                .map(candidate -> Literals.encode(candidate, home))
                .sorted((left, right) -> Texts.compare(left, home, right, home))
                .mapToLong(Long::longValue)
                .toArray();
        Notation notation = notation(candidates.stream().map(Literals::quote));
        return new Term(notation, call -> bindStrings(call, sorted, home), List.of(value));
    }

    private static Notation notation(Stream<String> candidates) {
        return Notation.postfix(candidates.collect(Collectors.joining(", ", "in (", ")")));
    }

    private static Bound bindIntegers(Call call, long[] sorted) {
        Numbers.require(call);
        DataType type = call.operand(0).type();
        if (Types.isFloat(type)) {
            double[] floats = Arrays.stream(sorted).asDoubleStream().toArray();
            // Adding zero turns -0.0 into the 0.0 that the list would hold.
            return call.unary(
                    DataType.BOOLEAN,
                    (value, registers) -> Arrays.binarySearch(floats, Floats.value(value) + 0.0) >= 0 ? 1 : 0);
        }
        int scale = type.scale();
        boolean wide = Types.isWide(type);
        return call.unary(DataType.BOOLEAN, (value, registers) -> {
            long high = wide ? registers.high : value >> 63;
            long whole = Decimals.scaleDown(high, value, scale);
            return Decimals.isScaledUp(whole, scale, high, value) && Arrays.binarySearch(sorted, whole) >= 0 ? 1 : 0;
        });
    }

    private static Bound bindStrings(Call call, long[] sorted, WordBuffer home) {
        Strings.require(call);
        long[] shortOnes = Arrays.stream(sorted).filter(Texts::isShort).sorted().toArray();
        return call.unary(DataType.BOOLEAN, (text, registers) -> {
            boolean found = Texts.isShort(text)
                    ? Arrays.binarySearch(shortOnes, text) >= 0
                    : contains(sorted, home, text, registers.texts);
            return found ? 1 : 0;
        });
    }

    private static boolean contains(long[] sorted, WordBuffer sortedHome, long text, WordBuffer home) {
        int from = 0;
        int to = sorted.length;
        while (from < to) {
            int middle = (from + to) >>> 1;
            int order = Texts.compare(text, home, sorted[middle], sortedHome);
            if (order == 0) {
                return true;
            } else if (order < 0) {
                to = middle;
            } else {
                from = middle + 1;
            }
        }
        return false;
    }
}
