package dev.tailrace.files;

import static dev.tailrace.operators.Aggregates.count;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofNanos;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.core.job.EventTime;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.job.Publisher;
import dev.tailrace.core.row.DecimalField;
import dev.tailrace.core.row.Int64Field;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;
import dev.tailrace.core.row.StringField;
import dev.tailrace.core.row.TimestampField;
import dev.tailrace.operators.Pipeline;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.management.ManagementFactory;
import java.math.BigDecimal;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileSinkTest {
    private static final Schema VALUES = Schema.builder()
            .timestamp("ts")
            .decimal("price", 4)
            .string("name")
            .int64("qty")
            .build();

    @TempDir
    Path folder;

    @Property(tries = 2000, seed = "1")
    void timesAndDecimalsAreWrittenAsTheJdkWritesThem(@ForAll long value, @ForAll byte digits) {
        long rounded = value - value % (long) Math.pow(10, digits & 15);
        BigDecimal price = BigDecimal.valueOf(rounded % 1_000_000_000_000_000_000L, 4);
        Row row = VALUES.newRow().set(VALUES.timestampField("ts"), rounded).setObject("price", price);
        assertThat(CellText.of(row, VALUES.field("ts")))
                .isEqualTo(Instant.ofEpochSecond(0, rounded).toString());
        assertThat(CellText.of(row, VALUES.field("price")))
                .isEqualTo(price.stripTrailingZeros().toPlainString());
    }

    @Test
    void aRowAllocatesNothing() {
        Pipeline pipeline = Pipeline.named("write");
        pipeline.input("in", VALUES)
                .to(Csv.sinkBuilder(OutputStream.nullOutputStream(), "nowhere")
                        .changeColumn("change")
                        .build());
        var threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        TimestampField ts = VALUES.timestampField("ts");
        DecimalField price = VALUES.decimalField("price");
        StringField name = VALUES.stringField("name");
        Int64Field qty = VALUES.int64Field("qty");
        try (Job job = pipeline.start(JobOptions.builder().inline().build())) {
            Publisher in = job.publisher("in");
            RowBuilder row = VALUES.newRow();
            long before = 0;
            for (long i = -20_000; i < 20_000; i++) {
                before = i == 0 ? threads.getCurrentThreadAllocatedBytes() : before;
                in.publish(row.set(ts, i * 77_777_777_777L)
                        .set(price, i, 4)
                        .set(name, "=é, and more")
                        .set(qty, i));
            }
            assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(20_000);
        }
    }

    @Test
    void anUpdatingStreamIsWrittenWithItsKindsOfChange() throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Pipeline pipeline = Pipeline.named("count");
        pipeline.input("in", Live.PRICES)
                .groupBy("symbol")
                .aggregate(count().as("n"))
                .to(Csv.sinkBuilder(out, "memory").changeColumn("change").gzip().build());
        pipeline.run(JobOptions.builder()
                .source("in", Reading.stream("symbol,price\nA,1\nA,2\n").build())
                .build());
        assertThat(unzip(out.toByteArray()))
                .isEqualTo("change,symbol,n\nINSERT,A,1\nUPDATE_BEFORE,A,1\nUPDATE_AFTER,A,2\n");
    }

    @Test
    void aGzippedFileIsResumedAtItsLastCommit() throws Exception {
        Path file = folder.resolve("out.csv.gz");
        new Writing(Csv.sinkBuilder(file).gzip(), 0)
                .write(30_000)
                .flush()
                .write(2)
                .close();
        Files.write(file, new byte[] {0x1F, 1, 2}, java.nio.file.StandardOpenOption.APPEND);
        new Writing(Csv.sinkBuilder(file).gzip(), 0).write(3).close();
        assertThat(unzip(Files.readAllBytes(file))).isEqualTo(Writing.fileOf(30_005));
    }

    @Test
    void rollingFilesAppearWholeAndGoOnFromACrash() throws Exception {
        Path first = Files.createDirectory(folder.resolve("first"));
        Path crashed = Files.createDirectory(folder.resolve("crashed"));
        Rollover rule = Rollover.builder().rows(3).build();
        try (Writing writing =
                new Writing(Csv.sinkBuilder(first.resolve("ids.csv")).rolling(rule), 0)) {
            writing.write(4).flush().write(1);
            assertThat(visible(first)).containsExactly("id\n1\n2\n3\n");
            Files.delete(first.resolve("ids-0000000001.csv"));
            try (Stream<Path> files = Files.list(first)) {
                for (Path file : files.toList()) {
                    Files.copy(file, crashed.resolve(file.getFileName()));
                }
            }
        }
        new Writing(Csv.sinkBuilder(crashed.resolve("ids.csv")).rolling(rule), 0)
                .write(4)
                .close();
        assertThat(visible(crashed)).containsExactly("id\n4\n", "id\n5\n6\n7\n", "id\n8\n");
        assertThat(crashed.resolve("ids-0000000002.csv")).exists();
    }

    @Test
    void filesRollBySizeOntoAnotherFileSystem() throws Exception {
        try (FileSystem zip = FileSystems.newFileSystem(folder.resolve("out.zip"), Map.of("create", "true"))) {
            Rollover rule = Rollover.builder().bytes(4).workIn(folder).build();
            new Writing(Csv.sinkBuilder(zip.getPath("/ids.csv")).rolling(rule), 0)
                    .write(3)
                    .close();
            new Writing(Csv.sinkBuilder(zip.getPath("/ids.csv")).rolling(rule), 3)
                    .write(1)
                    .close();
            assertThat(visible(zip.getPath("/"))).containsExactly("id\n1\n2\n", "id\n3\n", "id\n4\n");
        }
    }

    @Test
    void filesRollByAge() throws Exception {
        try (Writing writing = new Writing(
                Csv.sinkBuilder(folder.resolve("ids.csv"))
                        .rolling(Rollover.builder().age(ofNanos(1)).build()),
                0)) {
            writing.write(2).flush();
            assertThat(visible(folder)).containsExactly("id\n1\n2\n");
        }
    }

    @Test
    void theLastFileOfASilentStreamAppearsAtItsAge() throws IOException {
        Schema schema = Schema.builder().int64("id").build();
        Pipeline pipeline = Pipeline.named("quiet");
        pipeline.input("in", schema)
                .to(Csv.sinkBuilder(folder.resolve("ids.csv"))
                        .rolling(Rollover.builder().age(Duration.ofMillis(200)).build())
                        .build());
        try (Job job = pipeline.start()) {
            job.publisher("in").publish(schema.newRow().setObject("id", 1L));
            long deadline = System.nanoTime() + Duration.ofSeconds(30).toNanos();
            while (visible(folder).isEmpty() && System.nanoTime() - deadline < 0) {
                LockSupport.parkNanos(1_000_000);
            }
            assertThat(visible(folder)).containsExactly("id\n1\n");
        }
    }

    @Test
    void filesOfAnyFormatRollByEventTimeAndReplaceNothing() throws IOException {
        Schema schema = Schema.builder()
                .timestamp("ts")
                .string("symbol")
                .decimal("price", 2)
                .build();
        Runnable run = () -> {
            Pipeline pipeline = Pipeline.named("roll");
            pipeline.input("in", schema, EventTime.of("ts"))
                    .to(FileSink.builder(folder.resolve("out.txt"), Live.PAIRS)
                            .rolling(Rollover.builder().eventTime(ofHours(1)).build())
                            .build());
            String text =
                    "ts,symbol,price\n2024-01-02T10:00Z,A,1\n2024-01-02T10:59Z,B,2\n2024-01-02T11:00Z,C,3\n2024-01-02T10:30Z,D,4\n";
            pipeline.run(JobOptions.builder()
                    .source("in", Reading.stream(text).build())
                    .build());
        };
        run.run();
        assertThat(visible(folder)).containsExactly("A,1\nB,2\n", "C,3\nD,4\n");
        Files.writeString(folder.resolve("out-0000000003.txt"), "mine");
        assertThatThrownBy(run::run).hasMessageContaining("out-0000000003.txt is in the way");
    }

    private static String unzip(byte[] bytes) throws IOException {
        return new String(new GZIPInputStream(new ByteArrayInputStream(bytes)).readAllBytes(), UTF_8);
    }

    private static List<String> visible(Path folder) throws IOException {
        List<String> texts = new ArrayList<>();
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.filter(file -> !file.getFileName().toString().startsWith("."))
                    .sorted()
                    .toList()) {
                texts.add(Files.readString(file));
            }
        }
        return texts;
    }
}
