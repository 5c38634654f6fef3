package dev.tailrace.operators;

import static dev.tailrace.operators.Aggregates.count;
import static dev.tailrace.operators.Trades.SCHEMA;
import static dev.tailrace.operators.test.TestRow.row;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.core.io.Source;
import dev.tailrace.core.job.EventTime;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.operators.test.TestJob;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The order in which the inputs of a join are read. */
class StaticTablesTest extends Restarts {
    private static final int ROWS = 2_000;
    private static final List<Trades.Trade> LIMITS = IntStream.range(0, ROWS)
            .mapToObj(i -> Trades.trade(1_000_000, "S" + i, 1, i))
            .toList();

    /** It needs the table's last row. */
    private static final Trades.Trade ORDER = Trades.trade(1, "S" + (ROWS - 1), 1, 1);

    private static final List<String> FOUND = List.of(String.valueOf(ROWS - 1));

    private final Pipeline pipeline = Pipeline.named("limits");
    private final RowStream orders = pipeline.input("in", SCHEMA, EventTime.of("ts"));
    private final RowStream checked = orders.leftJoin(
            pipeline.table("limits", SCHEMA).select("symbol", "qty"),
            Join.on("symbol").prefix("max_"));

    @ParameterizedTest
    @CsvSource({"true,true", "true,false", "false,true", "false,false"})
    void theTableIsLoadedBeforeTheFirstRow(boolean inline, boolean live) {
        checked.select("max_qty").output("out");
        JobOptions.Builder options = options(settings -> {}).source("limits", Trades.source(LIMITS, true));
        if (!live) {
            options.source("in", Trades.source(List.of(ORDER), false));
        }
        try (Job job = pipeline.start((inline ? options.inline() : options.parallelism(3)).build())) {
            if (live) {
                job.publisher("in").publish(ORDER);
            }
            job.finish();
        }
        assertThat(out()).isEqualTo(FOUND);
    }

    @Test
    void aLoadGoesOnAfterACrash() {
        checked.select("max_qty").output("out");
        Supplier<Job> start = () -> pipeline.start(options(settings -> {})
                .inline()
                .source("limits", Trades.source(LIMITS, false))
                .build());
        Job first = start.get();
        first.poll();
        assertThat(first.metrics().operator("limits").rowsOut()).isBetween(1L, ROWS - 1L);
        kill(first);
        try (Job job = start.get()) {
            job.publisher("in").publish(ORDER);
            job.publisher("in").publish(Trades.trade(2, "S0", 1, 1));
            job.finish();
        }
        assertThat(out()).containsExactly(FOUND.get(0), "0");
    }

    @Test
    void queuedRowsWaitForAPublishedTableToEnd() {
        checked.select("max_qty").output("out");
        try (Job job = pipeline.start(options(settings -> {}).build())) {
            job.publisher("in").publish(ORDER);
            LIMITS.forEach(job.publisher("limits")::publish);
            job.finish();
        }
        assertThat(out()).isEqualTo(FOUND);
    }

    @Test
    void closingFailsIfRowsStillWaitForATable() {
        checked.select("max_qty").output("out");
        Job job = pipeline.start(options(settings -> {}).build());
        job.publisher("in").publish(ORDER);
        refused(job::close, "table 'limits'", "Call end()");
    }

    @Test
    void anInlineRowBeforeTheEndOfAPublishedTableIsRefused() {
        checked.output("out");
        refused(() -> TestJob.of(pipeline).publish("in", ORDER), "table 'limits'", "Call end()");
    }

    @Test
    void aSourceThatNeverEndsIsRefused() {
        assertThatThrownBy(() -> pipeline.explain(JobOptions.builder()
                        .source("limits", context -> Source.Progress.NOTHING)
                        .build()))
                .hasMessageContaining("never ends");
    }

    @Test
    void theResultKeepsTheTimeOfTheStream() {
        checked.groupBy()
                .window(Windows.tumbling(ofSeconds(10)))
                .aggregate(count().as("n"))
                .select("n")
                .output("out");
        TestJob.of(pipeline)
                .publish("limits", LIMITS.get(ROWS - 1))
                .end("limits")
                .publish("in", ORDER)
                .watermark(10 * Trades.SECOND)
                .expect("out", row(1));
    }

    @Test
    void aSparseFileDoesNotRaceAheadOfADenseOne() {
        List<Trades.Trade> dense =
                IntStream.range(0, 5_000).mapToObj(Trades::at).toList();
        List<Trades.Trade> sparse =
                IntStream.range(0, 500).mapToObj(i -> Trades.at(10L * i)).toList();
        Pipeline backfill = Pipeline.named("backfill");
        backfill.input("sparse", SCHEMA, EventTime.of("ts"))
                .semiJoin(
                        backfill.input("dense", SCHEMA, EventTime.of("ts")),
                        Join.interval(ofSeconds(-2), ofSeconds(2), "symbol"))
                .named("join")
                .to(Sinks.changelog((row, context) -> {}));
        try (Job job = backfill.start(JobOptions.builder()
                .inline()
                .source("sparse", Trades.source(sparse, false))
                .source("dense", Trades.source(dense, false))
                .build())) {
            while (!job.isDone()) {
                job.poll();
                assertThat(job.metrics().operator("join").stateEntries()).isLessThan(40);
            }
            assertThat(job.metrics().operator("join").rowsOut()).isEqualTo(500);
        }
    }
}
