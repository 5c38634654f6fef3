package dev.tailrace.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.core.io.BadRecord;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GrowingFileTest {
    @TempDir
    Path folder;

    private Content content = Content.csv();
    private String header = "symbol,price\n";

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void halfALineWaitsForItsEndAlsoAcrossARestart(boolean csv) throws IOException {
        use(csv);
        Live first = follow(null).drain();
        append(header + "A,1\nIBM,10");
        first.drain().close();
        assertThat(first.rows).containsExactly("A,1");
        assertThat(first.caughtUp).isTrue();

        try (Live second = follow(first).drain()) {
            append("1.5\n");
            assertThat(second.drain().rows).containsExactly("IBM,101.5");
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aRotatedFileIsReadToItsEndFirst(boolean csv) throws IOException {
        use(csv);
        append(header + "A,1\n");
        try (Live live = follow(null).drain()) {
            Path old = Files.move(file(), folder.resolve("in.csv.1"));
            append("");
            live.drain();
            Files.writeString(old, "B,2\nC,3", StandardOpenOption.APPEND);
            append(header + "D,4\n");
            assertThat(live.drain().rows).containsExactly("A,1", "B,2", "C,3", "D,4");
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aFileThatIsCutAndGrowsPastItsOldLengthIsNoticed(boolean csv) throws IOException {
        use(csv);
        append(header + "A,1\nIBM,10");
        try (Live live = follow(null).drain()) {
            Files.writeString(file(), header + "B,2\nC,3\nD,4\n");
            assertThat(live.drain().rows).containsExactly("A,1", "B,2", "C,3", "D,4");
            assertThat(live.bad).singleElement().extracting(BadRecord::bytes).isEqualTo("IBM,10".getBytes(UTF_8));
        }
    }

    @Test
    void theRestOfAFileThatWasCopiedAndCutComesFromTheCopy() throws IOException {
        append(header + "A,1\n");
        try (Live live = follow(null).drain()) {
            append("B,2\n");
            Files.copy(file(), folder.resolve("in.csv.1"));
            Files.writeString(file(), header + "C,3\n");
            assertThat(live.drain().rows).containsExactly("A,1", "B,2", "C,3");
        }
    }

    @Test
    void aRestartFindsARotatedFileAndReportsALostOne() throws IOException {
        append(header + "A,1\n");
        Live first = follow(null).drain();
        first.close();
        append("B,2\n");
        Path old = Files.move(file(), folder.resolve("in-monday.csv"));
        append(header + "C,3\n");
        try (Live second = follow(first).drain()) {
            assertThat(second.rows).containsExactly("B,2", "C,3");
        }
        Files.delete(old);
        try (Live second = follow(first).drain()) {
            assertThat(second.rows).containsExactly("C,3");
            assertThat(second.bad.get(0).reason()).contains("rows may be missing");
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void badAndOverlongLinesAreDivertedAndTheOthersGoThrough(boolean csv) throws IOException {
        use(csv);
        append(header + "A,1\nB,2\nC,oops\nD,4\n" + "x".repeat(500_000));
        try (Live live = follow(null).drain()) {
            append("\nE,5\n");
            assertThat(live.drain().rows).containsExactly("A,1", "B,2", "D,4", "E,5");
            assertThat(live.bad).hasSize(2);
            assertThat(live.bad.get(0).where()).contains("in.csv, line " + (csv ? 4 : 3));
            assertThat(live.bad.get(0).bytes()).asString().isEqualTo("C,oops");
            assertThat(live.bad.get(1).reason()).contains("limit of 200000 bytes");
        }
    }

    @Test
    void aSpreadsheetsFileMayArriveByteByByte() throws IOException {
        try (Live live = follow(null)) {
            for (byte next :
                    "\ufeffPrices\r\nSymbol;Price\r\n\"é\r\nx\";1,5\r\nB;2\r\n".getBytes(StandardCharsets.UTF_16LE)) {
                Files.write(file(), new byte[] {next}, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
                live.drain();
            }
            assertThat(live.rows).containsExactly("é\r\nx,1.5", "B,2");
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4})
    void anyMixOfWritesRestartsAndRotationsGivesEachRowOnce(int seed) throws IOException {
        use(seed % 2 == 0);
        Random random = new Random(seed);
        List<String> written = new ArrayList<>();
        List<String> read = new ArrayList<>();
        Live live = follow(null);
        for (int generation = 0; generation < 3; generation++) {
            StringBuilder text = new StringBuilder(header);
            for (int i = 0; i < 15_000; i++) {
                written.add("S" + written.size() + "," + random.nextInt(1000));
                text.append(written.get(written.size() - 1)).append(random.nextBoolean() ? "\n" : "\r\n");
            }
            for (int at = 0, to; at < text.length(); at = to) {
                to = Math.min(text.length(), at + 1 + random.nextInt(random.nextBoolean() ? 9 : 90_000));
                append(text.substring(at, to));
                for (int polls = random.nextInt(40); polls > 0; polls--) {
                    live.job.poll();
                }
                if (random.nextBoolean()) {
                    live.close();
                    assertThat(live.bad).isEmpty();
                    read.addAll(live.rows);
                    live = follow(live);
                }
            }
            live.untilRows(written.size() - 10_000 - read.size());
            Files.move(file(), folder.resolve("in.csv." + generation));
        }
        live.drain().close();
        read.addAll(live.rows);
        assertThat(read).isEqualTo(written);
    }

    private void use(boolean csv) {
        if (!csv) {
            content = Content.lines(Live.PAIRS);
            header = "";
        }
    }

    private Live follow(Live earlier) {
        return new Live(
                GrowingFileSource.builder(file(), content)
                        .checkEvery(Duration.ZERO)
                        .build(),
                earlier);
    }

    private Path file() {
        return folder.resolve("in.csv");
    }

    private void append(String text) throws IOException {
        Files.writeString(file(), text, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    }
}
