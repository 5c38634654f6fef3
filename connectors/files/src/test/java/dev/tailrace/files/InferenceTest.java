package dev.tailrace.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.core.row.DataType;
import dev.tailrace.core.row.Schema;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InferenceTest {
    @TempDir
    Path folder;

    private Path file(String text) throws IOException {
        return Files.writeString(folder.resolve("in"), text);
    }

    @Test
    void csvColumnsHoldEveryValueExactly() throws IOException {
        Path file = file(
                "Report;;;;;;\nts;zip;n;price;big;ok;ticker\n" + "2024-03-15 09:30:00;01234;1;1;1;true;NA\n".repeat(500)
                        + "2024-03-15;99999;NA;1.234,500;12345678901234567890;FALSE;NAN\n");
        Schema schema = Csv.inferSchema(file);
        assertThat(schema)
                .isEqualTo(Schema.builder()
                        .timestamp("ts")
                        .string("zip")
                        .int64("n")
                        .nullable()
                        .decimal("price", 18, 3)
                        .decimal("big", 38, 0)
                        .bool("ok")
                        .string("ticker")
                        .build());
        Reading reading = new Reading(schema).of(Csv.sourceBuilder(file));
        assertThat(reading.rejections).isEmpty();
        assertThat(reading.rows.get(500)).contains(new BigDecimal("1234.500"), "NAN");
    }

    @Test
    void csvInDoubtNamesTheCure() throws IOException {
        Path file = file("a;b\n1.234;x\n");
        assertThatThrownBy(() -> Csv.inferSchema(file)).hasMessageContaining("decimalMark");
        assertThat(Csv.sourceBuilder(file)
                        .decimalMark(',')
                        .inferSchema()
                        .field("a")
                        .type())
                .isEqualTo(DataType.INT64);
        assertThatThrownBy(() -> Csv.inferSchema(file("A,1\nB,2\n"))).hasMessageContaining("header");
        assertThatThrownBy(() -> Csv.inferSchema(file("Trade,,Amount\nid,s,p\n1,A,2\n")))
                .hasMessageContaining("skipLines");
    }

    @Test
    void jsonColumnsAreNamedByTheirPaths() throws IOException {
        Path file = file("""
            {"d":{"p":"0.10","P":1e2},"l":[1.10,{"a":"b"}],"mixed":1,"a.b":"1,234"}
            {"d":{"p":12.345,"P":3},"mixed":{"x":1},"a.b":"5","t":"2021-04-17T16:43:37.089723Z"}
            """);
        Schema schema = Json.inferSchema(file);
        assertThat(schema)
                .isEqualTo(Schema.builder()
                        .decimal("d.p", 18, 3)
                        .decimal("d.P", 18, 0)
                        .string("l")
                        .nullable()
                        .string("mixed")
                        .string("a\\.b")
                        .timestamp("t")
                        .nullable()
                        .build());
        assertThat(new Reading(schema).of(Json.source(file)).rows.toString())
                .isEqualTo(
                        "[[0.100, 100, [1.10,{\"a\":\"b\"}], 1, 1,234, null], [12.345, 3, null, {\"x\":1}, 5, 2021-04-17T16:43:37.089723Z]]");
        assertThatThrownBy(() -> Json.inferSchema(file("{\"a\":1}\n{\"a\":"))).hasMessageContaining("line 2");
    }
}
