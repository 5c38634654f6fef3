package dev.tailrace.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.core.io.Sink;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobFailedException;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.Pipeline;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CsvSinkTest {
    private static final Schema EVERY_TYPE = Schema.builder()
            .int64("id")
            .bool("flag")
            .nullable()
            .int32("small")
            .float64("ratio")
            .decimal("amount", 38, 12)
            .nullable()
            .timestamp("ts")
            .string("text")
            .bytes("raw")
            .build();
    private static final Schema NOTES =
            Schema.builder().string("note").decimal("price", 4).build();

    @TempDir
    Path folder;

    @Property(tries = 20, seed = "1")
    void whatIsWrittenReadsBackTheSame(@ForAll long seed) {
        Random random = new Random(seed);
        List<RowBuilder> rows = LongStream.range(0, 50)
                .mapToObj(id -> EVERY_TYPE
                        .newRow()
                        .setObject("id", random.nextLong())
                        .setObject("flag", id % 3 == 0 ? null : id % 3 == 1)
                        .setObject("small", random.nextInt())
                        .setObject("ratio", Double.longBitsToDouble(random.nextLong()))
                        .setObject(
                                "amount", id % 5 == 0 ? null : new BigDecimal(new BigInteger(120, random).negate(), 12))
                        .setObject("ts", Instant.ofEpochSecond(0, random.nextLong() / 2))
                        .setObject(
                                "text",
                                List.of("", "a,b", "say \"é\"", "two\nlines", "#1", "=A1")
                                        .get(random.nextInt(6)))
                        .setObject("raw", BigInteger.valueOf(random.nextLong()).toByteArray()))
                .toList();
        List<Row> expected = rows.stream().map(Row::copy).toList();
        ByteArrayOutputStream written = new ByteArrayOutputStream();
        write(
                EVERY_TYPE,
                rows,
                Csv.sinkBuilder(written, "memory").keepFormulas().build());

        List<Row> read = new ArrayList<>();
        Pipeline pipeline = Pipeline.named("read");
        pipeline.input("in", EVERY_TYPE).to((row, context) -> read.add(row.copy()));
        pipeline.run(JobOptions.builder()
                .source("in", Reading.stream(written.toByteArray()).build())
                .build());

        assertThat(read).isEqualTo(expected);
    }

    @Test
    void textThatASpreadsheetWouldRunIsNeutralisedAndNumbersAreNot() throws IOException {
        Path file = folder.resolve("out.csv");

        write(NOTES, notes("=1+1", "+A1", "-A1", "@SUM(A1)", " =1", "-5", "a=b"), Csv.sink(file));

        assertThat(Files.readAllLines(file))
                .containsExactly(
                        "note,price",
                        "'=1+1,-1.5",
                        "'+A1,-1.5",
                        "'-A1,-1.5",
                        "'@SUM(A1),-1.5",
                        "' =1,-1.5",
                        "-5,-1.5",
                        "a=b,-1.5");
    }

    @Test
    void theSeparatorAndScaleCanBeChosen() {
        Path file = folder.resolve("out.csv");

        write(
                NOTES,
                notes("a;b"),
                Csv.sinkBuilder(file).separator(';').fixedScale("price").build());

        assertThat(file).hasContent("note;price\n\"a;b\";-1.5000\n");
    }

    @Test
    void anEmptyStreamGivesAHeader() {
        write(NOTES, List.of(), Csv.sink(folder.resolve("out.csv")));

        assertThat(folder.resolve("out.csv")).hasContent("note,price\n");
    }

    @Test
    void aJobThatFailsBeforeItsFirstRowLeavesTheOldFile() throws IOException {
        Path in = Files.writeString(folder.resolve("in.csv"), "note,price\na,oops\n");
        Path out = Files.writeString(folder.resolve("out.csv"), "old");
        Pipeline pipeline = Pipeline.named("copy");
        pipeline.input("in", NOTES).to(Csv.sink(out));

        assertThatThrownBy(() -> pipeline.run(
                        JobOptions.builder().source("in", Csv.source(in)).build()))
                .isInstanceOf(JobFailedException.class)
                .hasMessageContainingAll("in.csv, line 2, column 2 'price'", "'oops'");
        assertThat(out).hasContent("old");
    }

    @Test
    void aFailedWriteFailsTheJob() {
        OutputStream full = new OutputStream() {
            @Override
            public void write(int value) throws IOException {
                throw new IOException("No space left on device");
            }
        };

        assertThatThrownBy(() -> write(
                        NOTES, notes("a"), Csv.sinkBuilder(full, "out.csv").build()))
                .isInstanceOf(JobFailedException.class)
                .hasMessageContaining("Cannot write out.csv: No space left on device");
    }

    private static List<RowBuilder> notes(String... texts) {
        return Stream.of(texts)
                .map(text -> NOTES.newRow().setObject("note", text).setObject("price", new BigDecimal("-1.5")))
                .toList();
    }

    private static void write(Schema schema, List<RowBuilder> rows, Sink sink) {
        Pipeline pipeline = Pipeline.named("write");
        pipeline.input("in", schema).to(sink);
        try (Job job = pipeline.start(JobOptions.builder().inline().build())) {
            rows.forEach(job.publisher("in")::publish);
            job.finish();
        }
    }
}
