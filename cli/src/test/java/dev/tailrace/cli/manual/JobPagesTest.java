package dev.tailrace.cli.manual;

import static dev.tailrace.cli.manual.Desk.SECOND;
import static dev.tailrace.cli.manual.Desk.TRADE;
import static dev.tailrace.operators.Aggregates.count;
import static dev.tailrace.operators.Aggregates.sum;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.checkpoint.Checkpoints;
import dev.tailrace.checkpoint.ChronicleQueues;
import dev.tailrace.checkpoint.Journal;
import dev.tailrace.core.io.ResultNumber;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobMetrics;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;
import dev.tailrace.core.row.StringField;
import dev.tailrace.files.Csv;
import dev.tailrace.operators.MemorySink;
import dev.tailrace.operators.Pipeline;
import dev.tailrace.operators.RowStream;
import dev.tailrace.operators.Sinks;
import dev.tailrace.operators.TableSink;
import dev.tailrace.operators.test.TestJob;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Checkpoints, outputs and metrics. */
class JobPagesTest {
    @TempDir
    Path folder;

    @Test
    void checkpoints() {
        Pipeline pipeline = Desk.barsPipeline();
        Job job = pipeline.start(JobOptions.builder()
                .checkpoints(Checkpoints.in(folder.resolve("state")).every(ofSeconds(1)))
                .sink("bars", Csv.sink(folder.resolve("bars.csv")))
                .build());
        long next = job.publisher("trades").sequenced();
        try (job) {
            Desk.tradeAndFinish(job);
        }
        assertThat(next).isZero();
        assertThat(folder.resolve("bars.csv")).hasContent("symbol,volume\nA,100");
    }

    @Test
    void aReplay() {
        Pipeline pipeline = Desk.barsPipeline();
        try (Job job = pipeline.start(JobOptions.builder()
                .checkpoints(Checkpoints.in(folder.resolve("state")).keepJournal(ofHours(1)))
                .sink("bars", ChronicleQueues.sink(folder.resolve("recorded")))
                .build())) {
            Desk.tradeAndFinish(job);
        }
        JobMetrics replayed = pipeline.run(JobOptions.builder()
                .replay(Journal.in(folder.resolve("state")))
                .sink("bars", ChronicleQueues.verifier(folder.resolve("recorded")))
                .build());
        assertThat(replayed.operator("bars").rowsIn()).isOne();
    }

    @Test
    void aQueueBetweenJobs() {
        Path state = folder.resolve("state");
        Path other = folder.resolve("other");
        Path bars = folder.resolve("bars");
        JobOptions.Builder writer = JobOptions.builder();
        JobOptions.Builder reader = JobOptions.builder();
        JobOptions.Builder check = JobOptions.builder();
        writer.checkpoints(Checkpoints.in(state)).sink("bars", ChronicleQueues.sink(bars));
        reader.checkpoints(Checkpoints.in(other)).source("bars", ChronicleQueues.source(bars));
        check.replay(Journal.in(state)).sink("bars", ChronicleQueues.verifier(bars));

        try (Job job = Desk.barsPipeline().start(writer.build())) {
            Desk.tradeAndFinish(job);
        }
        MemorySink read = Sinks.memory();
        Pipeline next = Pipeline.named("next");
        next.input("bars", Schema.builder().string("symbol").int64("volume").build())
                .to(read);
        next.run(reader.build());
        assertThat(read.rows()).singleElement().hasToString("{symbol=A, volume=100}");
        assertThat(Desk.barsPipeline().run(check.build()).operator("bars").rowsIn())
                .isOne();
    }

    @Test
    void theCompleteTable() {
        Screen page = new Screen(new ArrayList<>());
        Pipeline pipeline = Pipeline.named("page");
        RowStream counts = pipeline.input("trades", TRADE).groupBy("symbol").aggregate(count());
        counts.to(Sinks.complete(ofSeconds(10), rows -> page.show(rows)));
        TestJob.of(pipeline).publish("trades", 0, "A", "10", 1).clock(10 * SECOND);
        assertThat(page.shown()).containsExactly("[{symbol=A, count=1}]");
    }

    @Test
    void aTableForOtherThreads() {
        Pipeline pipeline = Pipeline.named("page");
        pipeline.input("fills", Schema.builder().string("account").int64("qty").build())
                .groupBy("account")
                .aggregate(sum("qty"))
                .output("positions");
        TableSink positions = Sinks.table();
        Job job =
                pipeline.start(JobOptions.builder().sink("positions", positions).build());

        TableSink.Reader reader = positions.newReader();
        RowBuilder key = reader.newKey();
        StringField account = key.schema().stringField("account");
        Row row = reader.get(key.set(account, "A7"));

        List<Row> all = positions.snapshot();
        try (job) {
            assertThat(row).isNull();
            assertThat(all).isEmpty();
            job.publisher("fills").publish(new Fill("A7", 100));
            job.finish();
        }
        assertThat(reader.get(key.set(account, "A7"))).hasToString("{account=A7, sum_qty=100}");
    }

    @Test
    void batches() {
        Store store = new Store();
        Pipeline pipeline = Pipeline.named("page");
        RowStream bars = pipeline.input("trades", TRADE).select("qty");
        bars.to(Sinks.batches(1_000, ofSeconds(1), batch -> {
            if (!store.has(batch.id())) {
                store.begin(batch.id());
                for (int i = 0; i < batch.size(); i++) store.add(batch.row(i));
                store.commit();
            }
        }));
        TestJob.of(pipeline)
                .publish("trades", 0, "A", "10", 1)
                .publish("trades", 0, "A", "10", 2)
                .clock(2 * SECOND);
        assertThat(store.calls).containsExactly("begin", "{qty=1}", "{qty=2}", "commit");
    }

    @Test
    void latencyAndDiagnosis() {
        JobOptions.Builder options =
                JobOptions.builder().sampleLatency(64).latencyLog(folder.resolve("bars.hlog"), ofSeconds(1));
        try (Job job =
                Desk.barsPipeline().start(options.sink("bars", Sinks.memory()).build())) {
            Desk.tradeAndFinish(job);
            System.out.println(job.diagnose());
            assertThat(job.diagnose().toString()).contains("Job 'bars'");
        }
        assertThat(folder.resolve("bars.hlog")).isNotEmptyFile();
    }

    record Fill(String account, long qty) {}

    record Screen(List<String> shown) {
        void show(List<Row> rows) {
            shown.add(rows.toString());
        }
    }

    static final class Store {
        final List<String> calls = new ArrayList<>();
        private final Set<ResultNumber> ids = new HashSet<>();

        boolean has(ResultNumber id) {
            return ids.contains(id);
        }

        void begin(ResultNumber id) {
            ids.add(id);
            calls.add("begin");
        }

        void add(Row row) {
            calls.add(row.toString());
        }

        void commit() {
            calls.add("commit");
        }
    }
}
