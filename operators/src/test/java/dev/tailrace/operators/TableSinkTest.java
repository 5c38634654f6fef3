package dev.tailrace.operators;

import static dev.tailrace.operators.Aggregates.sum;
import static dev.tailrace.operators.Trades.trade;
import static dev.tailrace.operators.test.TestRow.row;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.ThreadMXBean;
import dev.tailrace.core.io.CompleteSink;
import dev.tailrace.core.io.Sink;
import dev.tailrace.core.io.SinkContext;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.job.Publisher;
import dev.tailrace.core.row.Int64Field;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;
import dev.tailrace.core.row.StringField;
import dev.tailrace.operators.test.TestJob;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TableSinkTest extends Restarts {
    private static final Schema BOOK =
            Schema.builder().int64("book").int64("qty").string("note").build();
    private static final Int64Field ID = BOOK.int64Field("book");
    private static final Int64Field QTY = BOOK.int64Field("qty");
    private static final StringField NOTE = BOOK.stringField("note");

    private final TableSink table = Sinks.table();

    private static Pipeline books() {
        Pipeline pipeline = Pipeline.named("books");
        pipeline.input("in", BOOK).asChangelog("book").output("out");
        return pipeline;
    }

    private static List<String> show(TableSink sink) {
        return sink.snapshot().stream().map(Trades::show).toList();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void followsAMap(boolean restoring) {
        TestJob job = TestJob.of(books()).restoringAfterEveryStep(restoring).sink("out", table);
        Random random = new Random(11);
        Map<Integer, String> notes = new TreeMap<>();
        for (int step = 0; step < (restoring ? 300 : 3_000); step++) {
            int book = random.nextInt(200);
            String note = "n".repeat(random.nextInt(40));
            String old = notes.put(book, note);
            if (old == null) {
                job.publish("in", book, 1, note);
            } else if (random.nextBoolean()) {
                job.update("in", row(book, 1, old), row(book, 1, note));
            } else {
                notes.remove(book);
                job.delete("in", book, 1, old);
            }
            int asked = random.nextInt(200);
            Row found = table.get(asked);
            assertThat(found == null ? null : found.getString(NOTE)).isEqualTo(notes.get(asked));
        }
        assertThat(show(table))
                .isEqualTo(notes.keySet().stream()
                        .map(book -> book + " 1 " + notes.get(book))
                        .toList());
    }

    @Test
    void aNewSinkShowsTheWholeTableAfterACrash() {
        Pipeline pipeline =
                pipeline(trades -> trades.groupBy("symbol").aggregate(sum("qty").as("total")));
        Function<Sink, Job> start = sink -> pipeline.start(JobOptions.builder()
                .inline()
                .checkpoints(disk.checkpoints(settings -> {}))
                .sink("out", sink)
                .build());
        Job first = start.apply(table);
        first.publisher("in").publish(trade(1, "B", 1, 10));
        first.publisher("in").publish(trade(2, "A", 1, 20));
        first.checkpoint();
        first.publisher("in").publish(trade(3, "A", 1, 5));
        kill(first);

        TableSink fresh = Sinks.table();
        try (Job second = start.apply(fresh)) {
            assertThat(second.recovery().replayedEntries()).isEqualTo(1);
            assertThat(show(fresh)).containsExactly("A 25", "B 10");
        }
    }

    /** Change n sets book 0 to n, adds book n, and sets book -1 to -n. The notes change length, and the table keeps growing. */
    @Test
    void readersNeverSeeHalfAChange() {
        TableSink latest = Sinks.table("book");
        Pipeline pipeline = Pipeline.named("moves");
        pipeline.input("in", Schema.builder().int64("n").build())
                .flatMap(BOOK, (move, out) -> {
                    long n = move.get(move.schema().int64Field("n"));
                    out.emit(book(out.newRow(), 0, n));
                    out.emit(book(out.newRow(), 1 + n / 64, n));
                    out.emit(book(out.newRow(), -1, -n));
                })
                .to(latest);
        AtomicBoolean done = new AtomicBoolean();
        AtomicLong snapshots = new AtomicLong();
        AtomicLong reads = new AtomicLong();
        try (Job job = pipeline.start(JobOptions.builder().inline().build())) {
            Publisher in = job.publisher("in");
            RowBuilder move = in.newRow();
            in.publish(move.setObject("n", 0L));
            CompletableFuture<Void> whole = repeat(done, snapshots, () -> {
                List<Row> rows = latest.snapshot();
                long n = rows.get(1).get(QTY);
                assertThat(rows.get(0).get(QTY)).isEqualTo(-n);
                assertThat(rows.size()).isEqualTo(3 + n / 64);
                for (Row row : rows.subList(2, rows.size())) {
                    assertThat(checked(row)).isEqualTo(Math.min(n, row.get(ID) * 64 - 1));
                }
            });
            TableSink.Reader reader = latest.newReader();
            RowBuilder key = reader.newKey();
            CompletableFuture<Void> byKey = repeat(done, reads, () -> {
                long n = checked(reader.get(key.setObject("book", 0L)));
                assertThat(-checked(reader.get(key.setObject("book", -1L)))).isGreaterThanOrEqualTo(n);
                assertThat(checked(reader.get(key.setObject("book", 1 + n / 64))))
                        .isGreaterThanOrEqualTo(n);
                assertThat(reader.get(key.setObject("book", 1 + reads.get() % (1 + n / 64))))
                        .isNotNull();
            });
            for (long n = 1;
                    (snapshots.get() < 20 || reads.get() < 20_000 || n < 300_000) && !whole.isDone() && !byKey.isDone();
                    n++) {
                in.publish(move.setObject("n", n));
            }
            done.set(true);
            whole.join();
            byKey.join();
        } finally {
            done.set(true);
        }
    }

    @Test
    void warmSinksAndReadersAllocateNothing() {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        AtomicLong clock = new AtomicLong();
        long[] rowsSeen = new long[2];
        Pipeline pipeline = Pipeline.named("garbage");
        RowStream books = pipeline.input("in", BOOK).asChangelog("book");
        books.output("table");
        books.output("batches");
        books.output("complete");
        Sink complete = new CompleteSink() {
            @Override
            public Duration interval() {
                return Duration.ofMillis(10);
            }

            @Override
            public void write(Row row, SinkContext context) {
                rowsSeen[0]++;
            }

            @Override
            public void endOfTable(SinkContext context) {}
        };
        try (Job job = pipeline.start(JobOptions.builder()
                .inline()
                .clock(clock::get)
                .checkpoints(disk.checkpoints(settings -> settings.journal = false))
                .sink("table", table)
                .sink(
                        "batches",
                        Sinks.batches(
                                64,
                                ofSeconds(1),
                                batch -> rowsSeen[1] += batch.row(0).get(QTY)))
                .sink("complete", complete)
                .build())) {
            Publisher in = job.publisher("in");
            RowBuilder row = in.newRow();
            TableSink.Reader reader = table.newReader();
            RowBuilder key = reader.newKey();
            Int64Field keyId = key.schema().int64Field("book");
            int cleanRounds = 0;
            long total = 0;
            for (int round = 0; round < 300 && cleanRounds < 3; round++) {
                long before = threads.getCurrentThreadAllocatedBytes();
                for (int i = 0; i < 4_000; i++) {
                    clock.addAndGet(100_000);
                    row.set(ID, i % 100).set(QTY, 1).set(NOTE, "a note of more than one word");
                    if (i / 100 % 2 == 0) {
                        in.publish(row);
                        total += reader.get(key.set(keyId, i % 100)).get(QTY);
                    } else {
                        in.delete(row);
                    }
                }
                cleanRounds = threads.getCurrentThreadAllocatedBytes() == before ? cleanRounds + 1 : 0;
            }
            assertThat(cleanRounds).isEqualTo(3);
            assertThat(new long[] {total, rowsSeen[0], rowsSeen[1]}).doesNotContain(0);
        }
    }

    @Test
    void mistakesAreExplained() {
        assertThatThrownBy(table::snapshot).hasMessageContaining("Start the job");
        assertThatThrownBy(() -> Pipeline.named("p").input("in", BOOK).to(table))
                .hasMessageContaining("Sinks.table(...)");
        assertThatThrownBy(() ->
                        Pipeline.named("p").input("in", BOOK).asChangelog().to(table))
                .hasMessageContaining("key");
        assertThatThrownBy(() -> Pipeline.named("p")
                        .input("in", BOOK)
                        .asChangelog("book")
                        .to(Sinks.table("qty")))
                .hasMessageContaining("by [book]");
        JobOptions options = JobOptions.builder().inline().sink("out", table).build();
        try (Job job = books().start(options)) {
            job.publisher("in").publish(book(BOOK.newRow(), 1, 1));
            refused(() -> books().start(options), "already serves");
            assertThat(table.get(1)).isNotNull();
            assertThatThrownBy(() -> table.get(1, 2)).hasMessageContaining("[book]");
            assertThatThrownBy(() -> table.newReader().get(BOOK.newRow())).hasMessageContaining("newKey()");
        }
        books().start(options).close();
        assertThat(table.snapshot()).isEmpty();
    }

    private static RowBuilder book(RowBuilder row, long book, long qty) {
        return row.set(ID, book).set(QTY, qty).set(NOTE, note(qty));
    }

    private static String note(long qty) {
        return Long.toString(qty).repeat(Math.floorMod(qty, 5));
    }

    private static long checked(Row row) {
        assertThat(row.getString(NOTE)).isEqualTo(note(row.get(QTY)));
        return row.get(QTY);
    }

    private static CompletableFuture<Void> repeat(AtomicBoolean done, AtomicLong times, Runnable check) {
        return CompletableFuture.runAsync(
                () -> {
                    while (!done.get()) {
                        check.run();
                        times.incrementAndGet();
                    }
                },
                task -> new Thread(task).start());
    }
}
