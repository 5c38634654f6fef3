package dev.tailrace.files;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.Schema;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CsvFormatTest {
    private static final Schema TRADES =
            Schema.builder().string("symbol").decimal("price", 2).build();

    @Test
    void takesCellsByAGivenHeader() {
        CsvFormat format = Csv.formatBuilder()
                .separator(';')
                .header("Price", "venue", "SYMBOL")
                .decimalMark(',')
                .rounding(RoundingMode.UP)
                .build();
        assertThat(new Decoding(format, TRADES).of("1.234,501 ; X; \"a;\"\"b\" \r\n"))
                .isEqualTo("[[a;\"b, 1234.51]]");
        assertThat(format.rounded()).isEqualTo(1);
        Row row = TRADES.newRow().setObject("symbol", "=A1").setObject("price", new BigDecimal("-2"));
        assertThat(Decoding.encode(format.encoder(TRADES), row)).isEqualTo("-2;;'=A1");
    }

    @Test
    void refusesARecordOfAnotherShape() {
        Decoding csv = new Decoding(Csv.format(), TRADES);
        Map.of(
                        "A",
                        "1 of the 2",
                        "A,1,234",
                        "more than the 2",
                        "A,\"1",
                        "not closed",
                        "\"A\"x,1",
                        "not closed",
                        "A\nB,1",
                        "several lines",
                        "A,\"1,234\"",
                        "decimalMark")
                .forEach((message, reason) ->
                        assertThat(csv.of(message)).startsWith("refused").contains(reason));
    }
}
