package dev.tailrace.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.core.io.BadRecord;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DirectoryTest {
    @TempDir
    Path folder;

    @Test
    void eachFileIsReadOnceWithItsOwnHeaderAcrossRestarts() throws IOException {
        List<String> many = IntStream.range(0, 3000).mapToObj(i -> "M," + i).toList();
        Files.writeString(folder.resolve("b.csv"), "Price;Symbol\n1,5;B");
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(folder.resolve("c.csv.gz")))) {
            out.write(("symbol,price\n" + String.join("\n", many)).getBytes(UTF_8));
        }
        Live first = watch(Content.csv(), null).untilRows(300);
        first.close();
        Files.writeString(folder.resolve("a.csv"), "symbol,price\nA,1\n");
        try (Live second = watch(Content.csv(), first).drain()) {
            assertThat(first.rows).hasSizeLessThan(3000);
            assertThat(Stream.concat(first.rows.stream(), second.rows.stream()).toList())
                    .isEqualTo(Stream.of(List.of("B,1.5"), many, List.of("A,1"))
                            .flatMap(List::stream)
                            .toList());
            assertThat(second.caughtUp).isTrue();
        }
    }

    @Test
    void hiddenAndUnfinishedFilesAreLeftAlone() throws IOException {
        FileTime old = FileTime.from(Instant.now().minus(ofDays(1)));
        for (String name : List.of(".a", "_b", "c.tmp", "d.csv.part")) {
            Files.setLastModifiedTime(Files.writeString(folder.resolve(name), "X,1\n"), old);
        }
        Path fresh = Files.writeString(folder.resolve("e"), "E,1");
        try (Live live = new Live(DirectorySource.builder(folder, Content.lines(Live.PAIRS))
                .settleTime(ofHours(1))
                .checkEvery(Duration.ZERO)
                .build())) {
            assertThat(live.drain().rows).isEmpty();
            Files.setLastModifiedTime(Files.writeString(fresh, "E,12\n"), old);
            assertThat(live.drain().rows).containsExactly("E,12");
        }
    }

    @Test
    void namesAreForgottenWithTheirFiles() throws IOException {
        for (int i = 0; i < 1200; i++) {
            Files.writeString(folder.resolve("f" + (10_000 + i)), "A," + i);
        }
        try (Live live = watch(Content.lines(Live.PAIRS), null).drain()) {
            assertThat(live.rows)
                    .isEqualTo(IntStream.range(0, 1200).mapToObj(i -> "A," + i).toList());
            for (int i = 1; i < 1200; i++) {
                Files.delete(folder.resolve("f" + (10_000 + i)));
            }
            assertThat((byte[]) live.drain().position.getObject("read")).hasSize(Long.BYTES);
        }
    }

    @Test
    void aHalfReadFileThatIsGoneIsReported() throws IOException {
        Path file = Files.writeString(folder.resolve("a"), "A,1\n".repeat(5000));
        Live first = watch(Content.lines(Live.PAIRS), null).untilRows(1);
        first.close();
        Files.delete(file);
        try (Live second = watch(Content.lines(Live.PAIRS), first).drain()) {
            assertThat(second.bad).singleElement().extracting(BadRecord::where).isEqualTo(file.toString());
        }
    }

    private Live watch(Content content, Live earlier) {
        return new Live(
                DirectorySource.builder(folder, content)
                        .settleTime(Duration.ZERO)
                        .checkEvery(Duration.ZERO)
                        .build(),
                earlier);
    }
}
