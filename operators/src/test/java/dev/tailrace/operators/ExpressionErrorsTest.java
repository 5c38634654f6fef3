package dev.tailrace.operators;

import static dev.tailrace.operators.Expressions.coalesce;
import static dev.tailrace.operators.Expressions.col;
import static dev.tailrace.operators.Expressions.decimal;
import static dev.tailrace.operators.Expressions.literal;
import static dev.tailrace.operators.Expressions.when;
import static java.math.RoundingMode.UP;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.core.row.DataType;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.Schema;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoField;
import java.util.Arrays;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

class ExpressionErrorsTest {
    private static final Schema TRADE = Schema.builder()
            .timestamp("time")
            .string("side")
            .decimal("price", 38, 20)
            .int64("qty")
            .float64("signal")
            .build();
    private static final Expression PRICE = col("price");
    private static final Expression QTY = col("qty");
    private static final Row ROW = Samples.row(TRADE, 0L, "buy", new BigDecimal("1e17"), Long.MAX_VALUE, 0.5);

    @Test
    void aFailingRowNamesThePartThatFailed() {
        assertThatThrownBy(() -> Computed.value(QTY.minus(1).times(2).gt(0), ROW))
                .isInstanceOf(ArithmeticException.class)
                .hasMessage("Cannot compute (qty - 1) * 2: the result does not fit int64. "
                        + "Cast to a decimal first, which holds up to 38 digits.");
        assertThatThrownBy(() -> Computed.value(PRICE.times(10), ROW))
                .isInstanceOf(ArithmeticException.class)
                .hasMessageContaining("price * 10: the result does not fit decimal(38, 20). Round to a smaller scale");
        assertThatThrownBy(() -> Computed.value(PRICE.dividedBy(QTY.mod(1)), ROW))
                .isInstanceOf(ArithmeticException.class)
                .hasMessageContaining("price / (qty % 1): the divisor is zero. Use divisor.nullIf(0)");
        assertThatThrownBy(() -> Computed.value(col("signal").cast(DataType.INT64), ROW))
                .isInstanceOf(ArithmeticException.class)
                .hasMessageContaining("cast(signal, int64): the result would have to be rounded. Give a RoundingMode");
    }

    @Test
    void moneyNeverTurnsIntoAFloatUnasked() {
        refused(PRICE.gt(literal(1.5)), "price > 1.5d: price is decimal(38, 20)", "decimal(\"1.5\")");
        refused(QTY.times(col("signal")), "qty is int64", "cast(DataType.FLOAT64)");
        refused(coalesce(col("signal"), PRICE), "would lose its exactness");
        assertThat(Computed.value(col("signal").between(literal(0), decimal("0.5")), ROW))
                .isEqualTo(true);
        assertThat(Arrays.stream(Expression.class.getMethods())
                        .flatMap(method -> Arrays.stream(method.getParameterTypes())))
                .doesNotContain(double.class, float.class);
    }

    @Test
    void typeMistakesAreRefusedWithACure() {
        refused(col("size").gt(0), "no column 'size'", "time, side, price, qty, signal");
        refused(QTY.eq("100"), "qty is int64 but '100' is string", "Cast one of them");
        refused(col("side").plus(1), "side is string", "concat");
        refused(col("time").plus(1), "time is timestamp(9)", "Duration");
        refused(QTY.plus(ofSeconds(1)), "qty + 1s: it takes a timestamp");
        refused(QTY.and(QTY.gt(0)), "it takes conditions, but qty is int64");
        refused(when(QTY).then(1).otherwise(2), "case when qty then 1 else 2 end: it takes conditions");
        refused(when(QTY.gt(0)).then(1).otherwise("none"), "1 is int64 but 'none' is string");
        refused(QTY.like("1%"), "qty like '1%': it takes strings", "cast(DataType.STRING)");
        refused(QTY.in("a", "b"), "qty in ('a', 'b'): it takes strings");
        refused(PRICE.times(PRICE), "40 digits after the point", "Round an operand first");
        refused(col("signal").dividedBy(literal(2), 2, UP), "it takes exact numbers");
        refused(col("time").cast(DataType.FLOAT64), "no cast from timestamp to float64", "int64, timestamp, string");
        refused(PRICE.cast(DataType.STRING, UP), "takes a RoundingMode");
        refused(col("time").extract(ChronoField.ERA), "ERA cannot be extracted", "DAY_OF_WEEK");
    }

    @Test
    void badArgumentsAreRefusedAtOnce() {
        assertThatThrownBy(() -> decimal("1,5")).hasMessageContaining("'1,5' is not a decimal");
        assertThatThrownBy(() -> decimal("1e999999999")).hasMessageContaining("a decimal has at most 38");
        assertThatThrownBy(() -> literal(Instant.MAX)).hasMessageContaining("from 1677 to 2262");
        assertThatThrownBy(() -> literal("\uD800")).hasMessageContaining("half of a surrogate pair");
        assertThatThrownBy(() -> PRICE.round(39, UP)).hasMessageContaining("from 0 to 38");
        assertThatThrownBy(() -> col("side").substring(0, 2))
                .hasMessageContaining("substring(side, 0, 2): positions count from 1");
        assertThatThrownBy(() -> col("side").like("a\\")).hasMessageContaining("backslash");
        assertThatThrownBy(() -> col("time").floor(Duration.ZERO)).hasMessageContaining("from 1 ns");
        assertThatThrownBy(() -> col("time").minus(Duration.ofDays(200_000))).hasMessageContaining("292 years");
    }

    @Test
    void theDeepestExpressionRunsAndADeeperOneIsRefused() {
        Expression deepest = repeat(199, part -> part.minus(1));
        assertThat(Computed.value(deepest, ROW)).isEqualTo(Long.MAX_VALUE - 199);
        assertThatThrownBy(deepest::abs).hasMessageContaining("201 levels, and the limit is 200");
    }

    @Test
    void anExpressionThatDoublesIsRefusedBeforeItExplodes() {
        assertThatThrownBy(() -> repeat(60, part -> part.plus(part))).hasMessageContaining("the limit is 10,000");
        assertThatThrownBy(() -> repeat(60, part -> part.nullIf(0))).hasMessageContaining("the limit is 10,000");
        assertThatThrownBy(() -> repeat(60, QTY::nullIf)).hasMessageContaining("the limit is 10,000");
        assertThatThrownBy(() -> repeat(60, part -> part.or(part))).hasMessageContaining("the limit is 10,000");
    }

    private static Expression repeat(int times, UnaryOperator<Expression> step) {
        Expression expression = QTY;
        for (int i = 0; i < times; i++) {
            expression = step.apply(expression);
        }
        return expression;
    }

    private static void refused(Expression expression, String... parts) {
        assertThatThrownBy(() -> Computed.type(expression, TRADE))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContainingAll(parts);
    }
}
