package dev.tailrace.core.row;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Random;
import org.junit.jupiter.api.Test;

class RowBuilderAddTest {
    @Test
    void anIntegerSumThatOverflowsOrHasNoStartIsRefused() {
        Schema schema = Schema.builder().int64("n").nullable().build();
        Int64Field n = schema.int64Field("n");
        RowBuilder row = schema.newRow();
        assertThatThrownBy(() -> row.add(n, 1)).hasMessageContaining("Set it first");
        assertThatThrownBy(() -> row.setNull(n).add(n, 1)).hasMessageContaining("Set it first");
        row.set(n, -2).add(n, Long.MAX_VALUE);
        assertThatThrownBy(() -> row.add(n, 3))
                .isInstanceOf(ArithmeticException.class)
                .hasMessageContaining("'n'");
        assertThat(row.add(n, 2).get(n)).isEqualTo(Long.MAX_VALUE);
    }

    @Test
    void decimalSumsAreExactOrChangeNothing() {
        Random random = new Random(1);
        for (int i = 0; i < 20_000; i++) {
            int precision = 1 + random.nextInt(38);
            int scale = random.nextInt(precision + 1);
            Schema schema = Schema.builder().decimal("d", precision, scale).build();
            DecimalField d = schema.decimalField("d");
            BigInteger limit = BigInteger.TEN.pow(precision);
            BigDecimal start = new BigDecimal(new BigInteger(130, random).mod(limit), scale);
            start = random.nextBoolean() ? start : start.negate();
            long amount = (random.nextLong() >> random.nextInt(64)) / 1000 * 1000;
            int amountScale = Math.max(0, Math.min(38, scale + 4 - random.nextInt(random.nextBoolean() ? 8 : 30)));
            BigDecimal sum = start.add(BigDecimal.valueOf(amount, amountScale));
            RowBuilder row = schema.newRow().set(d, start);

            if (sum.stripTrailingZeros().scale() <= scale && sum.abs().compareTo(new BigDecimal(limit, scale)) < 0) {
                assertThat(row.add(d, amount, amountScale).getBigDecimal(d)).isEqualByComparingTo(sum);
            } else {
                assertThatThrownBy(() -> row.add(d, amount, amountScale)).isInstanceOf(ArithmeticException.class);
                assertThat(row.getBigDecimal(d)).isEqualTo(start);
            }
        }
    }
}
