package dev.tailrace.feeds;

import static dev.tailrace.feeds.FixText.TIME;
import static dev.tailrace.feeds.FixText.fill;
import static dev.tailrace.feeds.FixText.message;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.core.io.BadRecord;
import dev.tailrace.core.io.MalformedException;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.row.Schema;
import dev.tailrace.files.FileSource;
import dev.tailrace.operators.Pipeline;
import java.io.ByteArrayInputStream;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FixTest {
    @Test
    void logsOfEveryShapeGiveTheSameRows() throws Exception {
        String piped = fill(3).replace('\1', '|');
        Capture capture = executions(fill(1) + fill(2) + "\r\n\n12:00 | INFO | in: " + piped + "\n" + fill(4).trim()
                + "\n" + message("35=0|"));

        assertThat(capture.show("exec_id", "last_qty")).containsExactly("E1 1", "E2 2", "E3 3", "E4 4");
        assertThat(capture.show("ts", "symbol", "last_price", "account"))
                .containsOnly("2020-01-30T14:30:00.123Z MILL 10.25 null");
        assertThat(capture.rejections).isEmpty();
    }

    @Test
    void garbageIsRejectedWithItsBytesAndReadingGoesOn() throws Exception {
        String edited = fill(2).replace("10.25", "10.26");
        String cut = fill(4).substring(0, 40);
        String headless = fill(6).substring(30).replace('\1', '|');
        Capture capture =
                executions(fill(1) + "junk" + edited + fill(3) + cut + fill(5) + "\n" + headless + fill(7) + cut);

        assertThat(capture.show("exec_id")).containsExactly("E1", "E3", "E5", "E7");
        assertThat(capture.rejections)
                .extracting(Capture.Rejection::bytes)
                .containsExactly("junk", edited, cut, headless, cut);
        assertThat(capture.rejections.get(0).where()).isEqualTo("feed, byte " + fill(1).length());
        assertThat(capture.rejections.get(1).reason()).startsWith("CheckSum (10) is");
        assertThat(capture.rejections.get(2).reason()).startsWith("BodyLength (9) is");
    }

    @Test
    void aRejectedLogonKeepsNoPassword() throws Exception {
        String logon = message("35=A|553=me|554=hunter2|").replace("=me", "=us");

        assertThat(executions(logon + logon.replace('\1', '|')).rejections)
                .hasSize(2)
                .allSatisfy(
                        bad -> assertThat(bad.bytes()).contains("554=*******").doesNotContain("hunter2"));
    }

    @Test
    void norDoesOneThatAnotherSourceRejects() {
        byte[] logon = message("35=A|553=me|554=hunter2|").replace("=me", "=us").getBytes(StandardCharsets.ISO_8859_1);
        List<BadRecord> bad = new ArrayList<>();
        Pipeline pipeline = Pipeline.named("lines");
        pipeline.input("in", Fix.MARKET_DATA).to((row, context) -> {});
        pipeline.run(JobOptions.builder()
                .divertBadRecords(bad::add)
                .source(
                        "in",
                        FileSource.builder(new ByteArrayInputStream(logon), "log", Fix.marketData())
                                .build())
                .build());

        assertThat(bad)
                .singleElement()
                .satisfies(record -> assertThat(new String(record.bytes(), StandardCharsets.ISO_8859_1))
                        .contains("554=*******")
                        .doesNotContain("hunter2"));
    }

    @Test
    void entriesShareTheFieldsBeforeTheirGroup() throws Exception {
        String snapshots = message("35=W|" + TIME + "55=RACE|268=2|269=0|270=1|269=1|270=2|")
                + message("35=W|" + TIME + "55=WEIR|268=0|");

        assertThat(read(snapshots + FixText.refresh(), Fix.marketData(), Fix.MARKET_DATA)
                        .show("symbol", "action", "entry_type", "price"))
                .containsExactly(
                        "RACE null 0 1",
                        "RACE null 1 2",
                        "WEIR null null null",
                        "MILL 0 0 10.5",
                        "MILL 0 1 -0.25",
                        "null 2 null null");
    }

    @Test
    void dataFieldsMayHoldAnythingAndBeLongerThanTheBuffer() throws Exception {
        String inner = fill(1).repeat(3_000);
        Schema schema =
                Schema.builder().string("xml").string("own").int32("qty").build();
        FixFormat format = Fix.messages()
                .column("xml", 213)
                .column("own", 5002)
                .column("qty", 32)
                .dataField(5001, 5002);

        Capture capture = read(
                message("35=n|212=" + inner.length() + "|213=" + inner + "|5001=5|5002=|32=1|32=-7|"), format, schema);

        assertThat(capture.show("xml", "own", "qty")).containsExactly(inner + " \00132=1 -7");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "268=3|269=0|269=1|; counts 3 entries, but there are 2",
                "268=1|269=0|269=1|; counts 1 entries, but there are 2",
                "268=2|269=0|269=1|270=1e3|; Tag 270 is '1e3'",
                "268=1|269=0|270=0.000000001|; declare a larger scale",
                "268=1|269=0|270=1|270=2|; Tag 270 comes twice",
                "268=1|269=0|354=9|355=ab|; does not have the 9 bytes",
                "268=99999|; over the limit",
                "55=MILL|; no tag 268",
                "268=1|=0|; not tag=value"
            })
    void aMalformedMessageGivesNoRows(String fields, String reason) {
        byte[] bytes = FixText.bytes(message("35=W|" + TIME + fields));
        Capture capture = new Capture(Fix.MARKET_DATA);

        assertThatThrownBy(() -> Fix.marketData().decoder(Fix.MARKET_DATA).decode(bytes, 0, bytes.length, capture))
                .isInstanceOf(MalformedException.class)
                .hasMessageContaining(reason);
        assertThat(capture.rows).isEmpty();
    }

    @Test
    void aMessageOfTooManyFieldsIsRefusedAndReadingGoesOn() throws Exception {
        // With tags 8, 9, 35 and 34 these make the limit.
        String most = "58=x|".repeat(99_996);
        String text = message("35=B|34=1|" + most) + message("35=B|34=2|58=x|" + most) + message("35=B|34=3|");

        Capture capture =
                read(text, Fix.messages(), Schema.builder().int64("seq").build());

        assertThat(capture.show("seq")).containsExactly("1", "3");
        assertThat(capture.rejections).hasSize(1);
        assertThat(capture.rejections.get(0).reason()).contains("limit of 100000 fields");
    }

    @Property(tries = 200, seed = "1")
    void timesAndDecimalsAreExact(@ForAll long nanos, @ForAll long unscaled) throws Exception {
        Instant time = Instant.ofEpochSecond(0, nanos / 2);
        BigDecimal price = BigDecimal.valueOf(unscaled, (int) (nanos & 15));
        String written = java.time.format.DateTimeFormatter.ofPattern("uuuuMMdd-HH:mm:ss.SSSSSSSSS")
                .format(time.atZone(ZoneOffset.UTC));
        Schema schema =
                Schema.builder().timestamp("ts").decimal("price", 38, 15).build();
        byte[] bytes =
                FixText.bytes("in: " + message("35=D|52=" + written + "|44=" + price.toPlainString() + "|") + "\n");
        Capture capture = new Capture(schema);

        Fix.messages("D").column("price", 44).decoder(schema).decode(bytes, 0, bytes.length, capture);

        assertThat(capture.show("ts", "price"))
                .containsExactly(time + " " + price.stripTrailingZeros().toPlainString());
    }

    @Test
    void aColumnWithNoTagIsRefused() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Fix.marketData().decoder(Fix.EXECUTION))
                .withMessageContaining("No tag fills column 'side'");
    }

    private static Capture executions(String text) throws Exception {
        return read(text, Fix.executionReports(), Fix.EXECUTION);
    }

    private static Capture read(String text, FixFormat format, Schema schema) throws Exception {
        return Capture.of(Fix.source(new ByteArrayInputStream(FixText.bytes(text)), "feed", format), schema);
    }
}
