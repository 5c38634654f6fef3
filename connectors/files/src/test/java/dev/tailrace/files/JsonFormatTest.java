package dev.tailrace.files;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.core.io.Format;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.Schema;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.Test;

class JsonFormatTest {
    private static final Schema PRICE = Schema.builder().decimal("p", 38, 2).build();

    @Test
    void readsNumbersExactlyFromEitherForm() {
        Decoding json = new Decoding(Json.format(), PRICE);
        assertThat(json.of("{\"p\":12345678901234567890.12,\"P\":1}")).isEqualTo("[[12345678901234567890.12]]");
        assertThat(json.of(" {\"P\":1,\"p\":\"0.10000\"} \r\n")).isEqualTo("[[0.10]]");
        assertThat(json.of("{\"p\":-1.5e2}")).isEqualTo("[[-150.00]]");
        assertThat(json.of("{\"p\":0.001}")).contains("path 'p': '0.001' has more than the 2 decimals");
        assertThat(json.of("{\"p\":\"1,234\"}")).contains("decimalMark");
        Decoding german = new Decoding(Json.formatBuilder().decimalMark(',').build(), PRICE);
        assertThat(german.of("{\"p\":\"1.250\"}")).isEqualTo("[[1250.00]]");
        assertThat(german.of("{\"p\":1.250}")).isEqualTo("[[1.25]]");
    }

    @Test
    void aBadMessageLeavesNoTraceOnTheNext() {
        Decoding json = new Decoding(Json.format(), PRICE);
        Map<String, String> reasons = Map.of(
                "{\"p\":1",
                "cut short",
                "{\"p\":1}{\"p\":2}",
                "more text",
                "",
                "does not start",
                "{\"p\":1,\"p\":2}",
                "twice",
                "{\"P\":1}",
                "letter case",
                "{\"p\":null}",
                "nullable",
                "[1]",
                "needs an object",
                "{\"x\":" + "[".repeat(100_000),
                "64 levels",
                "{" + "\"x\":1,".repeat(100_001),
                "100000 keys",
                "{\"p\":1}" + " ".repeat(20_000) + "x",
                "more text");
        reasons.forEach((message, reason) -> {
            assertThat(json.of(message)).startsWith("refused").contains(reason);
            assertThat(json.of("{\"p\":7}")).isEqualTo("[[7.00]]");
        });
    }

    @Test
    void unnestsAllRowsOrNoneAndCountsWhatItLeavesOut() {
        JsonFormat format = Json.formatBuilder()
                .prefix("at")
                .keep("h.type", "l2")
                .column("side", "c[][0]")
                .column("p", "c[][1]")
                .build();
        Decoding json = new Decoding(
                format,
                Schema.builder().timestamp("at").string("side").int32("p").build());
        assertThat(json.of("1618677817.5: {\"c\":[[\"b\",1],[\"s\",\"2\"]],\"h\":{\"type\":\"l2\"}}"))
                .isEqualTo("[[2021-04-17T16:43:37.500Z, b, 1], [2021-04-17T16:43:37.500Z, s, 2]]");
        assertThat(json.of("1618677817 {\"c\":[[\"b\",1],[\"s\",\"x\"]],\"h\":{\"type\":\"l2\"}}"))
                .contains("'x' is not a number");
        assertThat(json.of("1618677817 {\"h\":{\"type\":\"l2\"}}")).contains("is not in the message");
        assertThat(json.of("hello {\"c\":5,\"h\":{\"type\":\"other\"}}")).isEqualTo("[]");
        assertThat(json.of("1618677817 {\"c\":[],\"h\":{\"type\":\"l2\"}}")).isEqualTo("[]");
        assertThat(format.leftOut()).isEqualTo(2);
    }

    @Test
    void oneDateDoesNotSettleTheNext() {
        Decoding json =
                new Decoding(Json.format(), Schema.builder().timestamp("t").build());
        assertThat(json.of("{\"t\":\"13/02/2024\"}")).isEqualTo("[[2024-02-13T00:00:00Z]]");
        assertThat(json.of("{\"t\":\"01/02/2024\"}")).contains("dateOrder");
    }

    @Test
    void writesWhatItReads() {
        Schema schema = Schema.builder()
                .string("s")
                .decimal("p", 2)
                .timestamp("t")
                .float64("a.b")
                .int64("n")
                .nullable()
                .build();
        Row row = schema.newRow()
                .setObject("s", "a,\"é\n")
                .setObject("p", new BigDecimal("100.50"))
                .setObject("t", Instant.ofEpochSecond(1, 5))
                .setObject("a.b", Double.NaN)
                .setObject("n", null);
        Format json = Json.formatBuilder().column("p", "d.p").column("t", "d.t").build();
        Format.Encoder encoder = json.encoder(schema);
        Decoding.encode(encoder, row);
        String text = Decoding.encode(encoder, row);
        assertThat(text)
                .isEqualTo(
                        "{\"s\":\"a,\\\"é\\n\",\"d\":{\"p\":100.5,\"t\":\"1970-01-01T00:00:01.000000005Z\"},\"a.b\":\"NaN\",\"n\":null}");
        assertThat(new Decoding(json, schema).of(text))
                .isEqualTo("[[a,\"é\n, 100.50, 1970-01-01T00:00:01.000000005Z, NaN, null]]");
        String csv = Decoding.encode(Csv.format().encoder(schema), row);
        assertThat(csv).isEqualTo("\"a,\"\"é\n\",100.5,1970-01-01T00:00:01.000000005Z,NaN,");
        assertThat(new Decoding(Csv.format(), schema).of(csv))
                .isEqualTo("[[a,\"é, 100.50, 1970-01-01T00:00:01.000000005Z, NaN, null]]");
    }
}
