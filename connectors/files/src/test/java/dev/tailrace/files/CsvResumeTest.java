package dev.tailrace.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.Schema;
import java.io.IOException;
import java.io.OutputStream;
import java.math.RoundingMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CsvResumeTest {
    private static final Schema SCHEMA =
            Schema.builder().string("name").timestamp("ts").decimal("qty", 1).build();

    /** Each would be read otherwise, or would fail the job, had the first rows not settled how the file is written. */
    private static final List<String> LATER_ROWS = List.of(
            "A;01/02/2024 10:00;1.000",
            "B;5;1",
            "C;1700000000;1.5",
            "\"two\r\nlines\";1700000000;2,25",
            "D;1700000000;1;",
            "\"open;1700000000;1",
            "\u00c3\u00a9;1700000000;1",
            "",
            "x".repeat(300));

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"plain", "gzip", "utf-16", "stream"})
    void fromAnyPositionItGivesWhatAnUnbrokenReadingDoes(String form) throws IOException {
        Supplier<CsvSource.Builder> source = source(form, messyText());
        Reading whole = read(source, null);
        assertThat(whole.positions).hasSizeGreaterThan(30);
        assertThat(whole.rejections).hasSizeGreaterThan(1000);

        for (int poll = 0; poll < whole.positions.size(); poll += 4) {
            Reading rest = read(source, whole.positions.get(poll));

            int[] before = whole.counts.get(poll);
            assertThat(rest.rows).isEqualTo(whole.rows.subList(before[0], whole.rows.size()));
            assertThat(rest.rejections).isEqualTo(whole.rejections.subList(before[1], whole.rejections.size()));
            assertThat(rest.consumed()).isEqualTo(whole.consumed());
            assertThat(rest.notices)
                    .last()
                    .asString()
                    .startsWith("Rounded")
                    .isEqualTo(whole.notices.get(whole.notices.size() - 1));
        }
    }

    @Test
    void itSeeksPastTheEarlierRecords() throws IOException {
        String row = "A;1700000000;1\n";
        Path file = Files.writeString(folder.resolve("in.csv"), "name;ts;qty\n" + row.repeat(50_000));
        Reading whole = read(() -> Csv.sourceBuilder(file), null);
        int poll = whole.positions.size() - 5;

        // Anything that read the middle would take all that follows it for one quoted cell.
        String middle = "\"".repeat(row.length());
        Files.writeString(file, "name;ts;qty\n" + row.repeat(20_000) + middle + row.repeat(29_999));

        assertThat(read(() -> Csv.sourceBuilder(file), whole.positions.get(poll)).rows)
                .hasSize(50_000 - whole.counts.get(poll)[0]);
    }

    @ParameterizedTest
    @ValueSource(strings = {"A;1700000000;1\n", "AA;1700000000;1\nB;1700000000;1\nC;1700000000;1\n"})
    void aFileThatWasCutOrShiftedIsRefused(String rows) {
        Reading before = read(() -> Reading.stream("name;ts;qty\nA;1700000000;1\nB;1700000000;1\n"), null);

        assertThatThrownBy(() -> read(() -> Reading.stream("name;ts;qty\n" + rows), before.positions.get(0)))
                .hasMessageContaining("no longer has the record on line 3, the last of the 2");
    }

    @Test
    void aPacedSourceGivesOnlyTheRowsThatAreDue() {
        Reading paced = read(
                () -> Reading.stream("name;ts;qty\n" + "A;1700000000;1\n".repeat(10))
                        .rowsPerSecond(25),
                null);

        assertThat(paced.rows).hasSize(10);
        assertThat(paced.counts.get(0)[0]).isEqualTo(1);
        for (int poll = 1; poll < paced.counts.size(); poll++) {
            assertThat(paced.counts.get(poll)[0] - paced.counts.get(poll - 1)[0])
                    .isLessThanOrEqualTo(3);
        }
    }

    private static String messyText() {
        StringBuilder text = new StringBuilder("A title\nname;ts;qty\n\u00e9;13/01/2024 10:00;1,25\nA;1700000000;1\n");
        Random random = new Random(1);
        for (int i = 0; i < 5000; i++) {
            text.append(LATER_ROWS.get(random.nextInt(LATER_ROWS.size())));
            text.append(List.of("\n", "\r\n", "\r").get(random.nextInt(3)));
            // Closes any stray quote within the size limit.
            text.append("\"E\";1700000000;1\n");
        }
        return text.toString();
    }

    private Supplier<CsvSource.Builder> source(String form, String text) throws IOException {
        byte[] bytes = text.getBytes(form.equals("utf-16") ? UTF_16 : ISO_8859_1);
        Path file = folder.resolve("in.csv");
        try (OutputStream out =
                form.equals("gzip") ? new GZIPOutputStream(Files.newOutputStream(file)) : Files.newOutputStream(file)) {
            out.write(bytes);
        }
        return () -> form.equals("stream") ? Reading.stream(bytes) : Csv.sourceBuilder(file);
    }

    private static Reading read(Supplier<CsvSource.Builder> source, Row from) {
        Reading reading = new Reading(SCHEMA);
        reading.maxRowBytes = 200;
        reading.resumeAt = from;
        return reading.of(source.get().rounding(RoundingMode.HALF_EVEN));
    }
}
