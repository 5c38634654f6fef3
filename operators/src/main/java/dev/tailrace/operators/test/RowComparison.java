package dev.tailrace.operators.test;

import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.Schema;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Expected rows against actual ones. A difference is an {@code AssertionError} that shows both as tables. */
record RowComparison(String subject, Schema schema, List<Row> expected, List<Row> actual) {
    void checkInOrder() {
        if (!expected.equals(actual)) {
            throw failure("", differing(expected, actual), differing(actual, expected));
        }
    }

    void checkInAnyOrder() {
        BitSet missing = unmatched(expected, actual);
        BitSet extra = unmatched(actual, expected);
        if (!missing.isEmpty() || !extra.isEmpty()) {
            throw failure(", in any order", missing, extra);
        }
    }

    private static BitSet differing(List<Row> rows, List<Row> others) {
        BitSet marks = new BitSet();
        for (int i = 0; i < rows.size(); i++) {
            marks.set(i, i >= others.size() || !rows.get(i).equals(others.get(i)));
        }
        return marks;
    }

    private static BitSet unmatched(List<Row> rows, List<Row> others) {
        Map<Row, Integer> left = new HashMap<>();
        others.forEach(row -> left.merge(row, 1, Integer::sum));
        BitSet marks = new BitSet();
        for (int i = 0; i < rows.size(); i++) {
            marks.set(i, left.merge(rows.get(i), -1, Integer::sum) < 0);
        }
        return marks;
    }

    private AssertionError failure(String order, BitSet missing, BitSet extra) {
        return new AssertionError("%s is not as expected. Rows that differ are marked >.\nExpected%s:\n%sActual:\n%s"
                .formatted(subject, order, table(expected, missing), table(actual, extra)));
    }

    private String table(List<Row> rows, BitSet marks) {
        if (rows.isEmpty()) {
            return "  (no rows)\n";
        }
        List<List<String>> lines = new ArrayList<>();
        lines.add(Stream.concat(Stream.of("kind"), schema.names().stream()).toList());
        for (Row row : rows) {
            lines.add(Stream.concat(
                            Stream.of(row.kind().name()),
                            schema.fields().stream().map(field -> text(row.getObject(field))))
                    .toList());
        }
        int[] widths = new int[lines.get(0).size()];
        lines.forEach(line ->
                Arrays.setAll(widths, i -> Math.max(widths[i], line.get(i).length())));
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < lines.size(); i++) {
            StringJoiner line = new StringJoiner(" | ", i > 0 && marks.get(i - 1) ? "> " : "  ", "");
            for (int column = 0; column < widths.length; column++) {
                String cell = lines.get(i).get(column);
                line.add(cell + " ".repeat(widths[column] - cell.length()));
            }
            text.append(line.toString().stripTrailing()).append('\n');
        }
        return text.toString();
    }

    private static String text(@Nullable Object value) {
        if (value instanceof BigDecimal number) {
            return number.toPlainString();
        }
        if (value instanceof byte[] bytes) {
            return "0x" + HexFormat.of().formatHex(bytes);
        }
        return value == null ? "NULL" : value.toString();
    }
}
