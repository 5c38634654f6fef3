package dev.tailrace.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.core.io.Format;
import dev.tailrace.core.row.Schema;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileSourceTest {
    private static final Schema NAMES = Schema.builder().string("s").build();

    @TempDir
    Path folder;

    private static FileSource.Builder stream(byte[] bytes, Format format) {
        return FileSource.builder(new ByteArrayInputStream(bytes), "in", format);
    }

    private static byte[] gzip(byte[] plain) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(bytes)) {
            out.write(plain);
        }
        return bytes.toByteArray();
    }

    @Test
    void readsFilesAsPeopleSaveThemOnAnyFileSystem() throws IOException {
        try (FileSystem zip = FileSystems.newFileSystem(folder.resolve("a.zip"), Map.of("create", "true"))) {
            for (String charset : List.of("UTF-8", "UTF-16", "UTF-16LE", "x-UTF-16LE-BOM", "windows-1252")) {
                for (String end : List.of("\n", "\r\n", "\r")) {
                    String text = (charset.equals("UTF-8") ? "\uFEFF" : "")
                            + String.join(end, "{\"s\":\"é€\"}", "", " ", "oops", "{\"s\":\"\"}");
                    byte[] bytes = text.getBytes(Charset.forName(charset));
                    for (byte[] saved : List.of(bytes, gzip(bytes))) {
                        Reading reading = new Reading(NAMES).of(Json.source(Files.write(zip.getPath("in"), saved)));
                        assertThat(reading.values()).containsExactly("é€", "");
                        assertThat(reading.rejections)
                                .singleElement()
                                .asString()
                                .startsWith("in, line 4: 'oops'");
                        assertThat(reading.rejectedBytes).containsExactly("oops".getBytes(UTF_8));
                    }
                }
            }
        }
    }

    @Test
    void resumesFromEveryPositionAsItWouldHaveGoneOn() throws IOException {
        Random random = new Random(6);
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < 3000; i++) {
            int length = random.nextInt(400) == 0 ? 150_000 : random.nextInt(105);
            text.append(random.nextInt(9) == 0 ? "" : i + "x".repeat(length))
                    .append(List.of("\n", "\r\n", "\r").get(random.nextInt(3)));
        }
        List<String> lines = text.toString().lines().toList();
        byte[] plain = text.toString().getBytes(UTF_8);
        for (byte[] saved : List.of(plain, gzip(plain))) {
            Path file = Files.write(folder.resolve("in"), saved);
            Reading whole = new Reading(NAMES)
                    .of(FileSource.builder(file, Text.format()).keepBlankLines().maxLineBytes(100));
            assertThat(whole.values())
                    .isEqualTo(
                            lines.stream().filter(line -> line.length() <= 100).toList());
            assertThat(whole.rejections).hasSize(lines.size() - whole.rows.size());
            for (int i = 0; i < whole.positions.size(); i++) {
                Reading rest = new Reading(NAMES);
                rest.resumeAt = whole.positions.get(i);
                rest.of(FileSource.builder(file, Text.format()).keepBlankLines().maxLineBytes(100));
                assertThat(rest.rows).isEqualTo(whole.rows.subList(whole.counts.get(i)[0], whole.rows.size()));
                assertThat(rest.rejections)
                        .isEqualTo(whole.rejections.subList(whole.counts.get(i)[1], whole.rejections.size()));
            }
        }
    }

    @Test
    void refusesToResumeInAChangedFile() {
        Reading first = new Reading(NAMES).of(stream("a\nb\n".getBytes(UTF_8), Text.format()));
        for (String changed : List.of("a\nc\n", "a", "aa\nb\n")) {
            Reading again = new Reading(NAMES);
            again.resumeAt = first.positions.get(first.positions.size() - 1);
            assertThatThrownBy(() -> again.of(stream(changed.getBytes(UTF_8), Text.format())))
                    .hasMessageContaining("line 2")
                    .hasMessageContaining("Restore");
        }
    }

    @Test
    void rejectsALineInAnotherEncodingThanTheRest() {
        Reading reading =
                new Reading(NAMES).of(stream(new byte[] {(byte) 0xC3, (byte) 0xA9, '\n', (byte) 0xE9}, Text.format()));
        assertThat(reading.values()).containsExactly("é");
        assertThat(reading.rejections).singleElement().asString().contains("line 2", "charset");
    }

    @Test
    void aPathThatNoMessageHasIsNoticedOnce() {
        Schema schema = Schema.builder()
                .string("s")
                .string("prise")
                .nullable()
                .string("note")
                .nullable()
                .build();
        for (int rows : new int[] {3, 2500}) {
            byte[] text =
                    ("{\"s\":\"a\",\"note\":null}\n" + "{\"s\":\"a\",\"price\":1}\n".repeat(rows - 1)).getBytes(UTF_8);

            assertThat(new Reading(schema).of(stream(text, Json.format())).notices)
                    .singleElement()
                    .asString()
                    .contains("'prise' is in none of the first " + Math.min(rows, 1000) + " rows");
        }
    }
}
