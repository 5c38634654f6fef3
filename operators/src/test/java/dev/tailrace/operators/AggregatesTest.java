package dev.tailrace.operators;

import static dev.tailrace.operators.Aggregates.avg;
import static dev.tailrace.operators.Aggregates.count;
import static dev.tailrace.operators.Aggregates.first;
import static dev.tailrace.operators.Aggregates.last;
import static dev.tailrace.operators.Aggregates.max;
import static dev.tailrace.operators.Aggregates.min;
import static dev.tailrace.operators.Aggregates.sum;
import static dev.tailrace.operators.Aggregates.vwap;
import static dev.tailrace.operators.Expressions.col;
import static dev.tailrace.operators.Expressions.decimal;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.Schema;
import java.math.BigDecimal;
import java.util.List;
import org.junit.jupiter.api.Test;

class AggregatesTest {
    private static final Schema TRADE =
            Schema.builder().decimal("price", 2).int64("qty").build();

    @Test
    void makesABar() {
        List<Row> trades = List.of(trade("10.50", 100), trade("11.25", 200), trade("9.75", 50), trade("10.00", 1));

        Row bar = Computed.aggregate(
                trades,
                first("price"),
                max("price"),
                min("price"),
                last("price"),
                sum("qty"),
                sum(col("price").times(col("qty"))).as("notional"),
                vwap("price", "qty"),
                avg("qty"),
                count());

        assertThat(bar)
                .hasToString("{first_price=10.50, max_price=11.25, min_price=9.75, last_price=10.00, sum_qty=351, "
                        + "notional=3797.50, vwap=10.81908832, avg_qty=87.750000, count=4}");
        assertThat(Computed.value(col("price").minus(10).gt(decimal("0.499")), trades.get(0)))
                .isEqualTo(true);
    }

    private static Row trade(String price, long qty) {
        return Computed.row(TRADE, new BigDecimal(price), qty);
    }
}
