package dev.tailrace.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.core.row.Schema;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.zip.GZIPOutputStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CsvSourceTest {
    private static final Schema SCHEMA =
            Schema.builder().string("name").int64("qty").build();
    private static final List<List<Object>> TWO_ROWS = List.of(List.of("Nestlé", 1L), List.of("B", 2L));

    @Property(tries = 300, seed = "1")
    void aTableReadsTheSameHoweverItIsSavedAndHoweverItArrives(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        String separator = pick(random, ",", ";", "\t", "|");
        String lineEnd = pick(random, "\n", "\r\n", "\r");
        String encoding = pick(random, "UTF-8", "UTF-16LE", "UTF-16BE", "windows-1252");
        StringBuilder text = new StringBuilder(encoding.startsWith("UTF") && random.nextBoolean() ? "\uFEFF" : "");
        text.append(pick(random, "", "Trades, all of them" + lineEnd + lineEnd, "sep=" + separator + lineEnd));
        text.append(String.join(separator, pick(random, "name", "NAME ", "\"Name\""), "other", "qty"));
        List<List<Object>> expected = new ArrayList<>();
        for (long row = random.nextInt(30); row > 0; row--) {
            String name = "a" + pick(random, "", ",;|\t", "\"", "\r\n", "\n\n", "é€", "x".repeat(9000)) + "z";
            boolean quoted = random.nextBoolean() || name.matches("(?s).*[,\r\n].*");
            String padding = pick(random, "", "", " ");
            text.append(lineEnd).append(pick(random, "", "", lineEnd, separator.repeat(2) + lineEnd));
            text.append(padding)
                    .append(quoted ? '"' + name.replace("\"", "\"\"") + '"' : name)
                    .append(padding);
            text.append(separator)
                    .append(pick(random, "", "\"\"", "5\" disk"))
                    .append(separator)
                    .append(row);
            expected.add(List.of(name, row));
        }
        byte[] bytes = text.append(pick(random, "", lineEnd)).toString().getBytes(Charset.forName(encoding));
        int cut = random.nextInt(bytes.length);
        byte[] saved = random.nextBoolean()
                ? bytes
                : joined(gzip(Arrays.copyOf(bytes, cut)), gzip(Arrays.copyOfRange(bytes, cut, bytes.length)));

        Reading reading = new Reading(SCHEMA).of(Csv.sourceBuilder(Trickle.inRandomPieces(saved, random), "pipe"));

        assertThat(reading.rejections).isEmpty();
        assertThat(reading.rows).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16"})
    void onAPipeEachWholeRowIsPassedOnWithoutWaitingForTheNext(String encoding) throws IOException {
        Charset later = encoding.equals("UTF-8") ? UTF_8 : StandardCharsets.UTF_16BE;
        Trickle pipe = new Trickle();
        CsvSource source = Csv.sourceBuilder(pipe, "pipe").build();
        Reading reading = new Reading(SCHEMA);
        source.open(reading);

        pipe.write("name,qty\r\nA,1\r\n\r\nB,10".getBytes(Charset.forName(encoding)));
        source.poll(reading);
        assertThat(reading.rows).containsExactly(List.of("A", 1L));

        pipe.write("1\r".getBytes(later));
        source.poll(reading);
        assertThat(reading.rows).containsExactly(List.of("A", 1L), List.of("B", 101L));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Nestlé,1\nB,2",
                "what,many\nNestlé,1\nB,2",
                "Report 7\n\nwhat;many\nNestlé;1\nB;2\n",
                "Nestlé|1|\nB|2|\n\u001a"
            })
    void numberedColumnsWorkWithOrWithoutAHeader(String text) {
        Reading reading =
                new Reading(SCHEMA).of(Reading.stream(text).column("name", "1").column("qty", "2"));

        assertThat(reading.rows).isEqualTo(TWO_ROWS);
        assertThat(reading.rejections).isEmpty();
    }

    @Test
    void aDamagedFirstRowIsNotTakenForAHeader() {
        Schema schema = Schema.builder().timestamp("ts").int64("qty").build();

        Reading reading = new Reading(schema)
                .of(Reading.stream("2024-01-01,oops\n2024-01-02,2\n")
                        .column("ts", "1")
                        .column("qty", "2"));

        assertThat(reading.rows).hasSize(1);
        assertThat(reading.rejections).singleElement().asString().startsWith("in.csv, line 1, column 2: 'oops'");
    }

    @Test
    void anExactNameBeatsOneInAnotherCase() {
        String text = "NAME,name,Qty\nwrong,right,1\n";

        assertThat(read(text).rows).containsExactly(List.of("right", 1L));
        assertThatThrownBy(() -> new Reading(SCHEMA).of(Reading.stream(text).column("name", "Name")))
                .isInstanceOf(CsvOptionException.class)
                .hasMessageContaining("1 'NAME', 2 'name'");
    }

    @Test
    void aliasesCountOnlyWhenTheyLeaveNoChoice() {
        Function<String, Reading> read =
                text -> new Reading(SCHEMA).of(Reading.stream(text).aliases("qty", "lot size", "volume"));

        assertThat(read.apply("name,Lot_Size\nA,1\n").rows).containsExactly(List.of("A", 1L));
        assertThat(read.apply("name,volume,qty\nA,9,1\n").rows).containsExactly(List.of("A", 1L));
        assertThatThrownBy(() -> read.apply("name,volume,lot size\nA,9,1\n"))
                .hasMessageContainingAll("'volume'", "'lot size'");
    }

    @Test
    void anUnknownColumnListsThoseThereAreAndNamesTheCallersOption() {
        assertThatThrownBy(() -> new Reading(SCHEMA)
                        .of(Reading.stream("Title\nname;size\nA;1\n").columnOptionName("qty", "--qty")))
                .isInstanceOf(CsvOptionException.class)
                .hasMessage("in.csv has no column 'qty'. The columns on line 2 are: 1 'name', 2 'size'."
                        + " Choose one by name or number with --qty.");
    }

    @Test
    void badRecordsKeepTheirLineAndBytesAndTakeNoOtherRowAlong() {
        Reading reading = read(
                "name,qty\n\"two\nlines\",1\nshort\nA,1,234\n\"stray,2\nB,3\n\"C\",4\nD,x\u001b\nE,5\n\"open,6\nF,7");

        assertThat(reading.values()).containsExactly("two\nlines", "B", "C", "E", "F");
        assertThat(reading.rejections)
                .map(text -> text.replaceAll("in.csv, line (\\d+).*", "$1"))
                .containsExactly("4", "5", "6", "9", "11");
        assertThat(reading.rejectedBytes)
                .map(bytes -> new String(bytes, UTF_8))
                .containsExactly("short", "A,1,234", "\"stray,2", "D,x\u001b", "\"open,6");
        assertThat(reading.rejections.get(3)).contains("'x\\u001b'");
    }

    @Test
    void aShiftedRowIsCaughtEvenIfItsLastCellIsEmpty() {
        assertThat(read("name,qty,note\nA,5,\nB,1,234,\n").rejections)
                .singleElement()
                .asString()
                .contains("line 3", "4 cells");
    }

    @Test
    void aRecordOverTheLimitIsRefusedWholeAndReadingGoesOn() {
        Reading reading = new Reading(SCHEMA);
        reading.maxRowBytes = 100;

        reading.of(Reading.stream("name,qty\n" + "a".repeat(98) + ",1\n" + "a".repeat(99) + ",2\n\""
                + "inner,3\n".repeat(50_000) + "\",4\nB,x\nC,5"));

        assertThat(reading.rows).map(row -> row.get(1)).containsExactly(1L, 5L);
        assertThat(reading.rejections).hasSize(3).last().asString().contains("line 50005");
        assertThat(reading.rejections.get(1)).contains("line 4", "100 bytes");
        assertThat(reading.rejectedBytes.get(1)).hasSize(100);
    }

    @Test
    void aRecordOverTheLimitIsRefusedBeforeItEnds() throws IOException {
        Trickle pipe = new Trickle();
        pipe.write(("name,qty\n" + "a".repeat(2 << 20)).getBytes(UTF_8));
        CsvSource source = Csv.sourceBuilder(pipe, "pipe").build();
        Reading reading = new Reading(SCHEMA);

        source.open(reading);
        source.poll(reading);

        assertThat(reading.rejections).singleElement().asString().contains("line 2", "1048576 bytes");
    }

    @Test
    void aRecordOfTooManyCellsIsRefusedAndReadingGoesOn() {
        String widest = ",".repeat(16_382);
        String quoted = "\"" + ",".repeat(20_000) + "\"";

        Reading reading =
                read("name,qty" + widest + "\nA,1" + widest + "\nB,2," + widest + "\n" + quoted + ",3" + widest + "\n");

        assertThat(reading.rows).map(row -> row.get(1)).containsExactly(1L, 3L);
        assertThat(reading.rejections).singleElement().asString().contains("line 3", "limit of 16384 cells");
        assertThat(new String(reading.rejectedBytes.get(0), UTF_8)).isEqualTo("B,2," + widest);
    }

    @ParameterizedTest
    @ValueSource(strings = {",", ";"})
    void aFirstLineOfTooManyCellsIsNotTakenForATitle(String separator, @TempDir Path folder) throws IOException {
        String text = ("name,qty" + ",x".repeat(16_383) + "\nA,B\n").replace(",", separator);
        Path file = Files.writeString(folder.resolve("wide.csv"), text);
        String refusal = "line 1 has more than the limit of 16384 cells when split at '" + separator + "'";

        assertThatThrownBy(() -> read(text)).hasMessageContaining(refusal);
        assertThatThrownBy(() -> new Reading(SCHEMA)
                        .of(Reading.stream(text).column("name", "1").column("qty", "2")))
                .hasMessageContaining(refusal);
        assertThatThrownBy(() -> Csv.inferSchema(file)).hasMessageContaining(refusal);
    }

    @Test
    void anOpenQuoteThatSwallowsTheRestIsAFailureAndNotOneBadRecord() {
        assertThatThrownBy(() -> read("name,qty\n\"A,1\n" + "B,2\n".repeat(300_000)))
                .hasMessageContaining("quote on line 2");
    }

    @Property(tries = 60, seed = "2")
    void gzipThatIsCutAnywhereButBetweenMembersFails(@ForAll long seed) throws IOException {
        byte[] first = gzip("name,qty\nA,1\n".getBytes(UTF_8));
        byte[] whole = joined(first, gzip("B,2\n".getBytes(UTF_8)));
        Random random = new Random(seed);
        int cut = 2 + random.nextInt(whole.length - 2);
        byte[] damaged = Arrays.copyOf(whole, cut == first.length ? cut + 1 : cut);

        assertThatThrownBy(() ->
                        new Reading(SCHEMA).of(Csv.sourceBuilder(Trickle.inRandomPieces(damaged, random), "a.gz")))
                .hasMessageContaining("Cannot read a.gz: its gzip data is cut short");
    }

    @Test
    void otherEncodingsAreNoticedAndCanBeNamed() {
        Charset cyrillic = Charset.forName("windows-1251");
        byte[] bytes = "name,qty\nСбер,1\n".getBytes(cyrillic);

        assertThat(new Reading(SCHEMA).of(Reading.stream(bytes)).notices)
                .singleElement()
                .asString()
                .contains("charset(");
        assertThat(new Reading(SCHEMA)
                        .of(Reading.stream(bytes).charset(cyrillic))
                        .values())
                .containsExactly("Сбер");
    }

    @Test
    void aBrokenByteInUtf8IsABadRecord() {
        byte[] bytes = joined("name,qty\né,1\n".getBytes(UTF_8), new byte[] {(byte) 0xE9, ',', '2'});

        assertThat(new Reading(SCHEMA).of(Reading.stream(bytes)).rejections)
                .singleElement()
                .asString()
                .contains("line 3", "encoding");
    }

    @Test
    void whatIsNoTableSaysSo() {
        assertThatThrownBy(() -> read("")).hasMessage("Cannot read in.csv: it is empty.");
        assertThatThrownBy(() -> read("PK\3\4")).hasMessageContaining("zip archive");
        assertThatThrownBy(() -> read("x".repeat(3 << 20))).hasMessageContaining("longer than the limit");
        assertThatThrownBy(() -> new Reading(SCHEMA).of(Csv.sourceBuilder(Path.of("absent.csv"))))
                .hasMessage("Cannot read absent.csv: there is no such file.");
        assertThat(read("name,qty\n").notices).containsExactly("in.csv has no rows.");
    }

    private static Reading read(String text) {
        return new Reading(SCHEMA).of(Reading.stream(text));
    }

    private static String pick(Random random, String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    private static byte[] gzip(byte[] bytes) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (GZIPOutputStream out = new GZIPOutputStream(packed)) {
            out.write(bytes);
        }
        return packed.toByteArray();
    }

    private static byte[] joined(byte[] first, byte[] second) {
        return ByteBuffer.allocate(first.length + second.length)
                .put(first)
                .put(second)
                .array();
    }
}
