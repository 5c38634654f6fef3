package dev.tailrace.operators;

import static dev.tailrace.operators.Expressions.col;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.core.row.DataType;
import dev.tailrace.core.row.Row;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class StringFunctionsTest {
    private static final Expression A = col("a");
    private static final Expression B = col("b");

    private final Samples samples = new Samples(3);
    private final List<Row> rows = samples.rows(1_000, DataType.STRING.nullable(), DataType.STRING);

    @Test
    void lengthCountsCodePoints() {
        Oracle.checkUnary(A.length(), rows, String.class, a -> a.codePoints().count());
    }

    @Test
    void caseIsMappedOneCodePointAtATime() {
        Oracle.checkUnary(A.upper(), rows, String.class, a -> map(a, Character::toUpperCase));
        Oracle.checkUnary(A.lower(), rows, String.class, a -> map(a, Character::toLowerCase));
    }

    @Test
    void trimDropsOnlySpaces() {
        Oracle.checkUnary(A.trim(), rows, String.class, a -> a.replaceAll("\\A +| +\\z", ""));
    }

    @Test
    void substringsCountCodePointsFromOne() {
        for (int position : new int[] {1, 2, 9, Integer.MAX_VALUE}) {
            Oracle.checkUnary(
                    A.substring(position),
                    rows,
                    String.class,
                    a -> text(a.codePoints().skip(position - 1L)));
            for (int length : new int[] {0, 3, 9}) {
                Oracle.checkUnary(
                        A.substring(position, length),
                        rows,
                        String.class,
                        a -> text(a.codePoints().skip(position - 1L).limit(length)));
            }
        }
    }

    @Test
    void concatJoins() {
        Oracle.checkBinary(A.concat(B).concat("€").concat(A), rows, String.class, (a, b) -> a + b + "€" + a);
    }

    @Test
    void aComputedStringEqualsTheSameStringFromAColumn() {
        Oracle.checkUnary(A.substring(1, 3).concat(A.substring(4)).eq(A), rows, String.class, a -> true);
    }

    @Test
    void partsAreFound() {
        Oracle.checkBinary(A.startsWith(B), rows, String.class, String::startsWith);
        Oracle.checkBinary(A.endsWith(B), rows, String.class, String::endsWith);
        Oracle.checkBinary(A.contains(B), rows, String.class, String::contains);
        Oracle.checkBinary(A.concat(B).concat(A).contains(B), rows, String.class, (a, b) -> true);
    }

    @Test
    void stringsAreOrderedByCodePointAndBytesAsUnsigned() {
        Oracle.checkBinary(ArithmeticTest.order(), rows, String.class, (a, b) -> (long) Integer.signum(
                Arrays.compare(a.codePoints().toArray(), b.codePoints().toArray())));
        Oracle.checkBinary(A.ne(B), rows, String.class, (a, b) -> !a.equals(b));
        Oracle.checkBinary(
                ArithmeticTest.order(), samples.rows(300, DataType.BYTES, DataType.BYTES), byte[].class, (a, b) ->
                        (long) Integer.signum(Arrays.compareUnsigned(a, b)));
    }

    @Test
    void aListMatchesShortAndLongStrings() {
        List<String> list =
                rows.stream().limit(300).map(row -> (String) row.getObject("b")).toList();
        Oracle.check(B.in(list.toArray(String[]::new)), rows, row -> list.contains((String) row.getObject("b")));
    }

    @Test
    void likeAgreesWithARegularExpression() {
        Map<String, String> regexes = Map.of("%", ".*", "_", ".", "\\%", "%", "\\_", "_", "\\\\", "\\\\");
        for (int i = 0; i < 60; i++) {
            List<String> parts = Stream.generate(() -> samples.oneOf(
                            List.of("%", "%", "%", "%", "_", "_", "a", "a", "b", "𐐷", "\\%", "\\_", "\\\\")))
                    .limit(i % 6)
                    .toList();
            Pattern regex = Pattern.compile(
                    parts.stream().map(part -> regexes.getOrDefault(part, part)).collect(Collectors.joining()));
            Oracle.checkUnary(
                    A.like(String.join("", parts)),
                    rows.subList(0, 300),
                    String.class,
                    a -> regex.matcher(a).matches());
        }
    }

    @Test
    void likeFinishesOnAPatternThatDefeatsBacktracking() {
        Row row = Samples.cell(DataType.STRING, "a".repeat(5_000));
        assertThat(Computed.value(A.like("%a".repeat(100) + "b"), row)).isEqualTo(false);
    }

    private static String map(String value, IntUnaryOperator mapping) {
        return text(value.codePoints().map(mapping));
    }

    private static String text(IntStream codePoints) {
        return codePoints.mapToObj(Character::toString).collect(Collectors.joining());
    }
}
