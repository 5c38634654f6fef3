package dev.tailrace.operators;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.core.row.DataType;
import dev.tailrace.core.row.Row;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;

/** Holds an expression to an answer that plain Java works out. An answer that throws means the row must fail. */
final class Oracle {
    private Oracle() {}

    /** For a function of column a, which gives NULL for NULL. */
    static <A> void checkUnary(Expression expression, List<Row> rows, Class<A> type, Function<A, Object> answer) {
        check(expression, rows, row -> row.getObject("a") == null ? null : answer.apply(type.cast(row.getObject("a"))));
    }

    /** For a function of columns a and b, which gives NULL if either is. */
    static <A> void checkBinary(Expression expression, List<Row> rows, Class<A> type, BiFunction<A, A, Object> answer) {
        check(expression, rows, row -> {
            Object a = row.getObject("a");
            Object b = row.getObject("b");
            return a == null || b == null ? null : answer.apply(type.cast(a), type.cast(b));
        });
    }

    static void check(Expression expression, List<Row> rows, Function<Row, Object> answer) {
        List<Row> passing = new ArrayList<>();
        List<Object> expected = new ArrayList<>();
        // A failure ends its job, so only one is tried for each expression.
        boolean failureTried = false;
        for (Row row : rows) {
            try {
                expected.add(answer.apply(row));
                passing.add(row);
            } catch (ArithmeticException | IllegalArgumentException e) {
                if (!failureTried) {
                    failureTried = true;
                    assertThatThrownBy(
                                    () -> Computed.value(expression, row), "%s on %s %s", expression, row.schema(), row)
                            .isInstanceOf(
                                    e instanceof ArithmeticException
                                            ? ArithmeticException.class
                                            : IllegalArgumentException.class)
                            .hasMessageStartingWith("Cannot compute ");
                }
            }
        }
        if (!passing.isEmpty()) {
            compare(expression, passing, expected);
        }
    }

    static BigDecimal exact(Object number) {
        return number instanceof BigDecimal decimal ? decimal : BigDecimal.valueOf(((Number) number).longValue());
    }

    /** The value as a column of an exact type gives it back, if the type holds it. */
    static Object as(DataType type, BigDecimal value) {
        return switch (type.kind()) {
            case INT32 -> value.intValueExact();
            case INT64 -> value.longValueExact();
            default -> within(type.precision(), value.setScale(type.scale(), RoundingMode.UNNECESSARY));
        };
    }

    static BigDecimal within(int digits, BigDecimal value) {
        if (value.precision() > digits) {
            throw new ArithmeticException("Too many digits");
        }
        return value;
    }

    private static void compare(Expression expression, List<Row> rows, List<Object> expected) {
        DataType type = Computed.type(expression, rows.get(0).schema());
        List<Object> actual = Computed.values(expression, rows);
        assertThat(actual).hasSameSizeAs(rows);
        for (int i = 0; i < rows.size(); i++) {
            Row row = rows.get(i);
            assertThat(actual.get(i))
                    .as(() -> expression + " on " + row.schema() + " " + row)
                    .isEqualTo(expected.get(i));
            if (actual.get(i) instanceof BigDecimal decimal) {
                assertThat(decimal.precision()).as("%s as %s", expression, type).isLessThanOrEqualTo(type.precision());
            }
        }
    }
}
